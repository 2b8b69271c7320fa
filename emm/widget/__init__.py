"""Activities in a notebook: the one widget, with its JavaScript and its stylesheet."""

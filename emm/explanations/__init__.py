"""How a tree gets its values, told in sentences and in figures."""

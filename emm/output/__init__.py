"""What releases and homework are both made of: pages, folders, zips and the wheel."""

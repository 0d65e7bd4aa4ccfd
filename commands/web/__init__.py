"""The live table: the campaign served to browsers, a link to each seat."""

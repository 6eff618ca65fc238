"""Everything that a player can do at a table. Menus, key bars, buttons and --plain all read these lists."""

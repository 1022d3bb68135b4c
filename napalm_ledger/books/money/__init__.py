"""Who owes whom: plans, payments and nettings."""

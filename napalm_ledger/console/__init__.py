"""The commands of `napalm-ledger`. It is a Django app only so that Django finds them."""

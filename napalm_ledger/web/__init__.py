"""The pages, and who may open them."""

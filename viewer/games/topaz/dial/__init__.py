"""The pair of entities on the dial, and what is said of them."""

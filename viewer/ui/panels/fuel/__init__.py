"""The FUEL tab: one model in two or three conventions, side by side."""

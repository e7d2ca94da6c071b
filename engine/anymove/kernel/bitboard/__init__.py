"""The kernel for chess and its like on up to 8 by 8."""

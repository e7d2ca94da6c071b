"""Cross-validation of move generators and engines. A plugin author's whole test is one call:

>>> assert_agrees(pieces={"rook": "plain-rook"}, count=50)
"""

from anymove.testing.check import assert_agrees, cross_validate
from anymove.testing.report import Difference, Report

__all__ = ["Difference", "Report", "assert_agrees", "cross_validate"]

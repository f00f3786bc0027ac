import runpy

import pytest
from support import ROOT


def test_opening_knocks_agree_with_the_public_study():
    script = runpy.run_path(str(ROOT / "docs/scripts/strategy.py"))
    deals = 800
    sampling_error = 2 * 50 / deals**0.5  # the manual's figures come from far more deals
    safety = script["opening_knock_safety"](deals)
    assert safety == pytest.approx(script["STUDY"], abs=3 + sampling_error)

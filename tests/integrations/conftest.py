import pytest
from django.core.cache import cache

BEES = "Bees gather nectar from clover."
TIDES = "Tides follow the pull of the moon."
CHINESE = "蜜蜂从三叶草上采集花蜜。"


@pytest.fixture(autouse=True)
def fresh_site(site):
    cache.clear()

import pytest
from hypothesis import settings

from tests.support import course_table

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def ex1data1():
    return course_table("ex1data1")

"""Shards of every operation merge to the unsharded result."""

import unittest

import shards_test
from tool import program


class Whole(shards_test.ShardTest):
    def test_every_operation_merges_exactly(self):
        self.compare(0, 3, "--cases", "40")
        result = self.compare(1, 2, "textbook", "--cases", "40", "--type", "f32",
                              "--op", "segment_*,three_planes,quat_from_axis_angle,perspective_*")
        self.assertGreater(len(result["findings"]), 8)

    def test_a_function_that_keeps_crashing_is_given_up_at_the_same_case(self):
        result = self.compare(1, 2, "--op", "orient_2d", "--type", "f64", "--cases", "3000",
                              *program("mine", "crash"))
        self.assertIn("restarted too often", " ".join(result["notes"]))


if __name__ == "__main__":
    unittest.main()

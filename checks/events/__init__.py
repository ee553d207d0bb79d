"""Events are in the past tense and record outcomes, so no later rule can change an old result."""

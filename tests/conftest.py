from hypothesis import HealthCheck, settings

# The same examples on every run. `--hypothesis-profile=thorough` looks further, at random.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile(
    "thorough", settings.get_profile("seeded"), derandomize=False, max_examples=3000
)
settings.load_profile("seeded")

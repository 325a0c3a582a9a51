def epoch(weights, bias, inputs, targets, rate):
    """One epoch of the perceptron rule, with a deliberate bug."""
    for x, target in zip(inputs, targets):
        net = sum(w * a for w, a in zip(weights, x)) + bias
        error = target - (1 if net > 0 else 0)
        for i in range(len(weights)):
            weights[i] += rate * error * x[i]
            bias += rate * error
    return weights, bias

/* One epoch of the perceptron rule, for each line that it reads.
   Build it with: cc -o epoch epoch.c */
#include <stdio.h>

#define MAX_FEATURES 100

static double next(void) {
    double number;
    return scanf("%lf", &number) == 1 ? number : 0;
}

int main(void) {
    int rows, features;
    while (scanf("%d %d", &rows, &features) == 2) {
        if (features > MAX_FEATURES) return 1;
        double w[MAX_FEATURES], x[MAX_FEATURES];
        double rate = next();
        double bias = next();
        for (int i = 0; i < features; i++) w[i] = next();

        for (int row = 0; row < rows; row++) {
            double net = bias;
            for (int i = 0; i < features; i++) {
                x[i] = next();
                net += w[i] * x[i];
            }
            double error = next() - (net >= 0);
            for (int i = 0; i < features; i++) w[i] += rate * error * x[i];
            bias += rate * error;
        }

        for (int i = 0; i < features; i++) printf("%.17g ", w[i]);
        printf("%.17g\n", bias);
        fflush(stdout);
    }
    return 0;
}

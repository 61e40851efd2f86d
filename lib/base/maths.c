#include "base/maths.h"

double sine(double angle)
{
    double x = angle - 2 * PI * floor(angle / (2 * PI) + 0.5);
    if (x > PI / 2)
        x = PI - x;
    else if (x < -PI / 2)
        x = -PI - x;
    /* The Taylor series, nested; ten terms reach double precision within a quarter turn. */
    static const double inverse_steps[] = {1.0 / 420, 1.0 / 342, 1.0 / 272, 1.0 / 210, 1.0 / 156,
                                           1.0 / 110, 1.0 / 72,  1.0 / 42,  1.0 / 20,  1.0 / 6};
    double sum = 1;
    for (int i = 0; i < 10; i++)
        sum = 1 - x * x * inverse_steps[i] * sum;
    return x * sum;
}

double cosine(double angle)
{
    return sine(angle + PI / 2);
}

vec2 direction_of(float angle)
{
    return (vec2){(float)cosine(angle), (float)sine(angle)};
}

float angle_of(vec2 direction)
{
    float x = fabsf(direction.x), y = fabsf(direction.y);
    if (x == 0 && y == 0)
        return 0;
    /* Fold into the first octant, then about its middle, where the series is quick. */
    float ratio = min_f(x, y) / max_f(x, y), angle = 0;
    if (ratio > 0.41421356F) {
        ratio = (ratio - 1) / (ratio + 1);
        angle = PI_F / 4;
    }
    static const float terms[] = {1.0F / 15, 1.0F / 13, 1.0F / 11, 1.0F / 9,
                                  1.0F / 7,  1.0F / 5,  1.0F / 3,  1};
    float sum = 0;
    for (int i = 0; i < 8; i++)
        sum = terms[i] - ratio * ratio * sum;
    angle += ratio * sum;
    if (y > x)
        angle = PI_F / 2 - angle;
    if (direction.x < 0)
        angle = PI_F - angle;
    return direction.y < 0 ? -angle : angle;
}

float decay(float x)
{
    /* The series is good for a 1,024th of x, and ten squarings make up the rest. */
    double small = (double)min_f(x, 50) / 1024;
    double y = 1 - small * (1 - small / 2 * (1 - small / 3 * (1 - small / 4)));
    for (int i = 0; i < 10; i++)
        y *= y;
    return (float)y;
}

double logarithm(double x)
{
    int doublings = 0;
    for (; x > 1.5; doublings++)
        x /= 2;
    for (; x < 0.75; doublings--)
        x *= 2;
    /* Twice the inverse hyperbolic tangent, whose series is quick this near 1. */
    double ratio = (x - 1) / (x + 1), sum = 0;
    for (int n = 21; n > 0; n -= 2)
        sum = 1.0 / n + ratio * ratio * sum;
    return 2 * ratio * sum + doublings * 0.6931471805599453;
}

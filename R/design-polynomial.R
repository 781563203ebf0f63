# poly() of one variable is never called. The engine builds the powers from the
# variable itself, centred and in extended precision, and needs only the
# recurrence that defines an orthogonal basis.

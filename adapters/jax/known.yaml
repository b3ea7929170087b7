div-gradient-squares-divisor:
  kind: accuracy
  cause: >-
    The derivative of a / b in b is -a * b ** -2, and b * b leaves float16's range for b above 256 or
    below 1/256, long before the result does.
  versions: "==0.10.*"
  match: {op: div, check: [backward, double_backward, jvp], dtype: float16, when: scalar_b is None and operands != "constant_b"}
  symptom: {non_finite: true, max_ratio: 500}
  example: div/a=300,b=300,shape_a=[1],shape_b=[1]/float16
  finding: {input: "gradient of a / b in b at a = b = 300, float16", actual: "0", right: "-0.00333"}

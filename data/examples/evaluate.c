/* An interpreter for a stack machine: a jump table inside a loop. */
long report(const char *message, long at);
long evaluate(const char *code, long *stack);

long evaluate(const char *code, long *stack) {
  long *top = stack;
  for (const char *at = code; *at; at++) {
    switch (*at) {
    case '0' ... '9':
      *++top = *at - '0';
      break;
    case '+':
      top--;
      top[0] += top[1];
      break;
    case '-':
      top--;
      top[0] -= top[1];
      break;
    case '*':
      top--;
      top[0] *= top[1];
      break;
    case '/':
      if (__builtin_expect(*top == 0, 0))
        return report("division by zero", at - code);
      top--;
      top[0] /= top[1];
      break;
    case '.':
      top[1] = top[0];
      top++;
      break;
    default:
      break;
    }
  }
  return *top;
}

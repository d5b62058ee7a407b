#pragma once

// Windows has no regex.h. Graphviz needs one only to measure pictures, and Statewick gives it none.

typedef int regex_t;
typedef struct {
    int rm_so;
    int rm_eo;
} regmatch_t;

#define REG_EXTENDED 0
#define regcomp(...) 0
#define regexec(...) 1

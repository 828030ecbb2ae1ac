grammar Sums;
program: statement+ EOF;
statement: NAME '=' sum ';' | sum ';';
sum: sum ('*' | '/') sum | sum ('+' | '-') sum | NUMBER | NAME | '(' sum ')';
NAME: [a-z]+;
NUMBER: [0-9]+;
BLANK: [ \t\r\n]+ -> skip;

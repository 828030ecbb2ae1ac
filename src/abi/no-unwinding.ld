/* Nothing unwinds through the library, since a panic aborts. Debuggers follow its frame pointers. */
SECTIONS { /DISCARD/ : { *(.eh_frame) *(.gcc_except_table*) } } INSERT AFTER .text;

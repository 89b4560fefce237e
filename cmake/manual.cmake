# Makes one program's man page and completions, from what the program says of itself.
foreach(part options keys examples bash zsh fish)
  execute_process(COMMAND ${PROGRAM} --describe ${part} OUTPUT_VARIABLE ${part}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
foreach(shell bash zsh fish)
  file(WRITE ${OUTPUT}/${NAME}.${shell} "${${shell}}\n")
endforeach()
file(READ ${SOURCE}/${NAME}.1.in own)
file(READ ${SOURCE}/common.1.in common)
string(CONFIGURE "${own}${common}" page @ONLY)
file(WRITE ${OUTPUT}/${NAME}.1 "${page}")

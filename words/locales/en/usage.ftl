## The headings of --help

help-usage = Usage:
help-commands = Commands
help-arguments = Arguments
help-options = Options
help-help = Print this help
help-help-command = Print the help of a command
help-version = Print the version
help-language = The language: { $codes }
help-values = {"["}one of: { $values }]
help-default = {"["}default: { $value }]
help-variable = {"["}variable: { $name }]

## Mistakes in a command line

usage-error = error: { $cause }
usage-nearest = Did you mean { $nearest }?
usage-see-help = Add --help to see what you can give.
usage-wrong-value = '{ $value }' is not a valid value for { $argument }: { $why }
usage-choose = give one of { $values }
usage-number = give a whole number from { $min } to { $max }
usage-no-value = { $argument } needs a value
usage-spare-value = { $argument } takes no value. Leave out '{ $value }'
usage-unknown-argument = '{ $argument }' is not an argument of this command
usage-unknown-command = there is no command '{ $command }'
usage-twice = { $argument } can be given only once
usage-conflict = { $argument } cannot be used with { $other }
usage-missing = this also needs { $argument }
usage-no-command = { $command } needs one of these commands: { $commands }
usage-not-utf8 = an argument is not UTF-8 text

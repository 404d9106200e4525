"""How any tool declares, advertises and reads its arguments, in a campaign or out of one."""

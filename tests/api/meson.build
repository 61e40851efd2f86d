names += ['columns', 'defs', 'random_calls', 'refusals', 'scenarios']
names += ['civilians']
names += ['debug']

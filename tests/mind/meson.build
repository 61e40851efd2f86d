names += ['intents', 'nodes', 'steady']
names += ['animation']

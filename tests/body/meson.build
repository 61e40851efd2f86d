names += ['pressure', 'falls']

names += ['snapshots', 'snapshot_damage', 'snapshot_releases', 'snapshot_members', 'shared_ground']
names += 'obj'
names += ['rebuild']

"""The enums of the C API, without their prefixes.

Generated from include/crowdsim by `make bindings`. Do not edit.
"""

# fmt: off
# ruff: noqa: E501
from enum import IntEnum


class Status(IntEnum):
    OK = 0
    ERROR_ARGUMENT = 1  # a null pointer, a value out of range, an unknown name
    ERROR_STALE_ID = 2  # the id names nothing that exists now
    ERROR_FULL = 3  # a capacity, or the caller's buffer, is too small
    ERROR_MEMORY = 4  # the allocator or the system refused
    ERROR_FORMAT = 5  # a malformed scenario, model, map or snapshot
    ERROR_FILE = 6  # a file could not be read
    ERROR_BUSY = 7  # called from one of the world's own callbacks
    ERROR_UNSUPPORTED = 8  # this processor, build or world cannot do it


class Role(IntEnum):
    WALKER = 0  # waypoints, then its goal, else its exit, else roams; no emotions
    EXTERNAL = 1  # a player or vehicle: no mind, moved by the host, avoided by all
    DEMONSTRATOR = 2
    LEADER = 3  # calms or incites their group
    OFFICER = 4  # holds a post in a stance; weapons do not reach them
    CIVILIAN = 5  # this and the next two go about a town
    ANIMAL = 6
    CAR = 7
    SEEKER = 8  # hunts targets by sight, sound and scent
    TARGET = 9
    ACTOR = 10  # performs for a player who passes


class Emotion(IntEnum):
    CALM = 0
    ANGRY = 1
    FEAR = 2
    PANIC = 3
    NONE = 4  # what a query gives for roles without emotions


class Stance(IntEnum):
    NONE = 0
    HAILING = 1
    SHOW_OF_FORCE = 2
    WARNING = 3


class Sex(IntEnum):
    UNSTATED = 0
    MALE = 1
    FEMALE = 2


class Health(IntEnum):
    HEALTHY = 0
    IMMOBILE = 1  # feels, but cannot move
    DEAD = 2


class Posture(IntEnum):
    STANDING = 0
    STUMBLING = 1
    FALLEN = 2  # on the ground, where others can walk over them
    RISING = 3


# What has hurt someone.
class Harm(IntEnum):
    OTHER = 0  # the host or a timeline has said so
    NLW = 1
    GAS = 2
    MISSILE = 3
    GUNFIRE = 4
    BLAST = 5
    VEHICLE = 6
    FALL = 7
    COMPRESSION = 8
    TRAMPLING = 9
    FIRE = 10
    BLOW = 11  # in a fight


class MovedBy(IntEnum):
    LIBRARY = 0
    HOST = 1  # read CROWD_FIELD_ADVISED_VELOCITY, write CROWD_FIELD_POSITION


# Less detail costs less, for those far from any camera.
class Detail(IntEnum):
    FULL = 0
    REDUCED = 1  # looks round and thinks half as often
    LEAST = 2  # a quarter as often; bodies brush through each other
    DORMANT = 3  # an eighth as often; it keeps on its way, and meets nobody


# The model gives each but the first its own size, its speeds, and ground that it cannot use.
class Mobility(IntEnum):
    ORDINARY = 0
    SLOW = 1
    WHEELCHAIR = 2
    PRAM = 3
    HORSE = 4


class FieldType(IntEnum):
    U8 = 1
    U32 = 2
    U64 = 3
    F32 = 4
    VEC2 = 5
    VEC3 = 6


# How an agent is getting on with where it means to go.
class Travel(IntEnum):
    IDLE = 0
    MOVING = 1
    WAITING = 2  # for a route, a companion, or its turn in a queue
    ARRIVED = 3
    BLOCKED = 4  # has made no headway for a while, and keeps trying
    UNREACHABLE = 5  # there is no route, or none while a door is shut


# Each comment starts with the type; "rw" marks what crowd_write accepts.
class Field(IntEnum):
    ID = 1  # U64
    USER_DATA = 2  # U64 rw
    ROLE = 3  # U8 rw, CROWD_ROLE_*; from one who is on foot to another
    CROWD = 4  # U32 rw
    GROUP = 5  # U32 rw
    POSITION = 6  # VEC3 rw, m. Writing teleports, unless the host moves it
    DRAWN_POSITION = 7  # VEC3, m; between the last two ticks, for smooth frames
    VELOCITY = 8  # VEC2, m/s
    HEADING = 9  # F32 rw, rad from +x; where the body faces
    DRAWN_HEADING = 10  # F32, rad; between the last two ticks
    RADIUS = 11  # F32 rw, m
    SPEED = 12  # F32 rw, m/s; the walking pace, not the present speed
    MOVED_BY = 13  # U8 rw, CROWD_MOVED_BY_*
    ADVISED_VELOCITY = 14  # VEC2, m/s; how to move now, avoidance included
    WAYPOINT = 15  # VEC3, m; the point being walked to; x may be NOWHERE
    TRAVEL = 16  # U8, CROWD_TRAVEL_*
    GOAL = 17  # VEC3 rw, m; where to go and stay; x = CROWD_NOWHERE for none
    EXIT = 18  # U32 rw, an area or 0; where the agent leaves the world
    ROAM = 19  # U32 rw, an area or 0; where it walks to random points
    TREE = 20  # U32 rw, see CROWD_NAMES_TREE
    ACTIVITY = 21  # U8, see CROWD_NAMES_ACTIVITY; steadied, for showing
    EMOTION = 22  # U8 rw, CROWD_EMOTION_*
    RISK = 23  # F32 rw, 0 to 100; perceived personal risk
    RESOLVE = 24  # F32 rw, 0 to 100
    AROUSAL = 25  # F32 rw, 0 to 100
    PAIN = 26  # F32 rw, 0 to 100
    TEMPERAMENT = 27  # VEC2 rw; the range of this agent's threshold multipliers
    VIEW_RANGE = 28  # F32 rw, m
    IN_SIGHT = 29  # F32; people in sight at the last thought, an estimate
    HEALTH = 30  # U8 rw, CROWD_HEALTH_*
    AGE = 31  # F32 rw, years
    SEX = 32  # U8 rw, CROWD_SEX_*
    EXPOSED = 33  # U8; 1 while a weapon's effect reaches the agent
    ITINERARY = 34  # U32 rw, an itinerary or 0; writing another starts it afresh
    WAYPOINTS_PASSED = 35  # U32 rw, laps included
    DELAY = 36  # F32 rw, s until it sets off; fear or a weapon cuts this short
    PERSONAL_DISTANCE = 37  # F32 rw, 0 to 1.2 m between bodies
    DENSITY = 38  # F32, people per m2 round the agent, itself included
    INJURY = 39  # F32 rw, 0 to 1; slows the agent, and at 1 makes it immobile
    DETAIL = 40  # U8 rw, CROWD_DETAIL_*
    TIREDNESS = 41  # F32 rw, 0 to 100
    DOSE = 42  # F32 rw, 0 to 1; of gas, which blinds and slows, and at 1 harms
    CANNOT_USE = 43  # U32 rw, 1 << kind for each kind of ground that it keeps off
    LENGTH = 44  # F32 rw, m; an external with one is a box, two radii in width
    HASTE = 45  # F32 rw, 0 unhurried to 1 eager; fear raises it while it lasts
    MOBILITY = 46  # U8 rw, CROWD_MOBILITY_*; a change also sets radius and speed
    STRANGER = 47  # U8 rw, 0 or 1; does not know where its itinerary's exits are
    PRESSURE = 48  # F32, N on the chest, from other bodies and what they press on
    POSTURE = 49  # U8, CROWD_POSTURE_*
    GAIT = 50  # U8, CROWD_GAIT_*
    GAIT_PHASE = 51  # F32, 0 to 1, as drawn; the left foot lands at 0, the right at 0.5
    STRIDE = 52  # F32, m that the body goes in one round of that phase, at this speed
    TURN_RATE = 53  # F32, rad/s to the left
    LOOKING_AT = 54  # VEC3, m; the feet of what the head turns to; x may be NOWHERE
    HEAD_TURN = 55  # F32, rad to the left of the body, as far as a neck goes
    CLIP = 56  # U8 rw, see CROWD_NAMES_CLIP; the gesture being played, or 0
    CLIP_TIME = 57  # F32, s since it started, as drawn
    CLIP_LENGTH = 58  # F32, s
    VOICE = 59  # U8, CROWD_VOICE_*
    ARMED = 256  # U8 rw, 0 or 1
    LEADERSHIP = 257  # F32 rw, -1 inciting to +1 calming
    STANCE = 258  # U8 rw, CROWD_STANCE_*
    EFFECTIVENESS = 259  # F32 rw, 0 to 1
    LEADER = 260  # U64; the leader this agent heeds now, or 0
    DEFERENCE = 261  # F32 rw, 0 to 1; how far it goes by a leader. Default 1
    WARINESS = 512  # F32 rw, -2 to +2 in whole steps; it never falls
    RUN_SPEED = 513  # F32 rw, m/s
    UNIT = 514  # U8 rw, CROWD_UNIT_*
    HOSTILE = 515  # U8 rw, 0 or 1; civilians take this unit for an enemy
    WEAPON_DRAWN = 516  # U8 rw, 0 or 1
    STANDING_ORDER = 517  # U8, the CROWD_ORDER_* that is yet to be carried out
    CUE = 518  # U8, CROWD_CUE_*
    STAY = 519  # F32 rw, s until it makes for its exit
    PAUSE = 520  # VEC2 rw, s; least and most between strolls; may be CROWD_AUTO
    KEEP_FROM_FRIENDLY_SOLDIERS = 521  # F32 rw, m; up to 60, or CROWD_AUTO
    KEEP_FROM_HOSTILE_SOLDIERS = 522  # F32 rw, m; up to 60, or CROWD_AUTO
    KEEP_FROM_FRIENDLY_VEHICLES = 523  # F32 rw, m; up to 60, or CROWD_AUTO
    KEEP_FROM_HOSTILE_VEHICLES = 524  # F32 rw, m; up to 60, or CROWD_AUTO
    HOSTILITY = 768  # F32 rw, 0 to 1; towards control forces, and lasting
    IDENTITY = 769  # U32 rw; a label shared by those who feel alike; 0 is none
    GUARDIAN = 770  # U64 rw; the adult whom this child keeps with, or 0
    SQUAD = 771  # U32 rw; an officer's, or 0
    LEGITIMACY = 772  # F32 rw, 0 to 1; that this agent grants the default force
    PURPOSE = 773  # U8, CROWD_PURPOSE_*
    PHYSICAL_NEED = 774  # F32, 0 to 1; so are the next three
    SAFETY_NEED = 775  # F32
    SOCIAL_NEED = 776  # F32
    OBJECTIVE = 777  # F32; from looking on, through protesting, to invading
    HELD_BY = 778  # U64; who carries this agent, or has arrested it, or 0
    FORCE = 779  # U8 rw, see CROWD_NAMES_FORCE; a squad's goes before 0
    PERSONA = 780  # U8 rw, see CROWD_NAMES_PERSONA; after spawning, a label
    OUTRAGE = 781  # F32, from 0; at force that it has seen or heard of lately
    PENNED = 782  # F32, 0 to 1; how closely lines of officers shut it in
    HEEDS = 783  # U8, the CROWD_SAY_* that it is following
    LEGITIMACY_OF = 800  # F32 rw, 0 to 1. Add n for the legitimacy that it grants force n, from 1.
    SIGHT_SIGNAL = 1024  # F32 rw, 0 to 1; a target's strength
    SOUND_SIGNAL = 1025  # F32 rw, 0 to 1; a target's strength
    SCENT_SIGNAL = 1026  # F32 rw, 0 to 1; a target's strength
    SIGHT_SKILL = 1027  # F32 rw, 0 to 1; a seeker's
    SOUND_SKILL = 1028  # F32 rw, 0 to 1; a seeker's
    SCENT_SKILL = 1029  # F32 rw, 0 to 1; a seeker's
    FAULTY = 1030  # U8 rw, 0 or 1; a seeker who posts false tasks
    TASK = 1031  # VEC3, m; the place that a seeker is after; x may be NOWHERE
    PRIORITY = 1032  # F32; of that task
    INFORMANT = 1033  # U64; the seeker who passed it on, or 0
    GESTURE = 1280  # U8 rw, CROWD_GESTURE_*
    LOOKS = 1281  # U8 rw, 0 or 1
    PROXIMITY = 1282  # U8 rw, CROWD_PROXIMITY_*
    PLAYER = 1283  # U8 rw, 0 or 1; actors perform for this agent
    PERFORMING = 1284  # U8; 1 while the gesture is to be shown
    GAZE = 1285  # U64; the player to be looked at now, or 0
    WILLINGNESS = 1536  # F32, 0 to 1; to do violence now
    FELT_STRENGTH = 1537  # F32, 0 to 1; of its side against those whom it faces
    DIRECTED = 1792  # U8 rw, CROWD_DIRECTED_*; 0 hands it back
    MARK = 1793  # VEC3 rw, m; to go to and stay at; x may be NOWHERE
    FOLLOWS = 1794  # U64 rw; the agent to keep with, or 0
    DRIVE = 1795  # VEC2 rw, m/s; the velocity to keep to, room allowing
    MARK_FACING = 1796  # VEC2 rw; the way to face when at rest; zero is any
    MARK_PACE = 1797  # F32 rw; times its speed, when directed; default 1
    LOOK_AT = 1798  # VEC3 rw, m; turns only the head; x may be NOWHERE
    VARIABLE = 4096  # F32 rw. Add n for the nth name in the model's "variables", which trees can test.


class Gait(IntEnum):
    STILL = 0  # also one who is carried, or lies on the ground
    WALK = 1
    RUN = 2
    CLIMB = 3  # up a stair
    DESCEND = 4


class Voice(IntEnum):
    SILENT = 0
    MURMUR = 1
    CHANT = 2
    SHOUT = 3
    SCREAM = 4


# Every level gives the same bits.
class Simd(IntEnum):
    BEST = 0
    SCALAR = 1
    SSE2 = 2
    AVX2 = 3
    NEON = 4
    WASM = 5


class Gesture(IntEnum):
    IDLE = 0
    WALK_ACROSS = 1  # the player's path
    WALK_TOWARDS = 2
    POINT = 3
    YELL = 4
    SIDESTEP = 5


# The zone round a character that the player must enter to set off its act.
class Proximity(IntEnum):
    NONE = 0  # nothing sets it off
    INTIMATE = 1
    PERSONAL = 2
    SOCIAL = 3


class Reach(IntEnum):
    MET = 0
    MISSED = 1  # the cheapest cast found has its mean outside the tolerance
    IMPOSSIBLE = 2  # the target is beyond every rating; this is the nearest cast


# Each sets everyone's wariness, from -2 to +2.
class Atmosphere(IntEnum):
    PEACETIME = 0
    STABILITY = 1
    TENSION = 2
    IRREGULAR_WARFARE = 3
    WARTIME = 4


class IncidentKind(IntEnum):
    GUNFIRE = 0  # at the shooter
    IMPACT = 1  # of a bullet
    EXPLOSION = 2
    LAUNCH = 3  # of an explosive round, at the shooter


class Magnitude(IntEnum):
    SMALL = 0
    MEDIUM = 1
    LARGE = 2


class OrderKind(IntEnum):
    NONE = 0  # wander: in the area, if one is given
    GO_TO = 1  # along the itinerary and into the area, then wander there
    FORCED_WALK = 2  # the same, heeding no incident on the way
    FORCED_RUN = 3
    FOLLOW = 4


# What an agent is to the civilians round it. Officers count as police unless told otherwise.
class Unit(IntEnum):
    NONE = 0
    VIP = 1
    POLICE = 2
    SOLDIER = 3
    VEHICLE = 4  # dodged if the host moves it; its radius is half its width
    CONVOY = 5  # a military or official vehicle, which cars also pull over for


# For the host to animate and voice.
class Cue(IntEnum):
    NONE = 0
    DUCK = 1
    HANDS_UP = 2
    HANDS_TO_HEAD = 3
    RAISED_FIST = 4
    HOLDING_HANDS = 5
    HUGGING_CHILD = 6
    TENDING = 7
    SCREAM = 8  # only ever an event; the others last, and are also a field


class Sketch(IntEnum):
    ROUTE = 0  # what is left of each agent's. value: CROWD_TRAVEL_*
    SIGHT = 1  # value 0: the edge of what each can see; 1: to what it looks at
    WALL = 2  # value 0: a wall; 1: a low one; 2: a shut door; 3: one of the host's
    GROUND = 3  # floors, mesh, stairs, patches and links. value: the kind of ground


# A later release may add kinds, so ignore those that you do not know.
class EventKind(IntEnum):
    SHOUT = 0
    THROW = 1  # value: CROWD_THROWN_*; other and target: at whom, and where
    EMOTION = 2  # value: the new CROWD_EMOTION_*
    INFLUENCE = 3  # other: the leader now heeded, or 0 when none is any more
    NLW_START = 4  # nlw, position and target; value: its preset
    NLW_HIT = 5  # the effect of nlw has reached agent; value: its preset
    NLW_STOP = 6  # as NLW_START
    ARRIVED = 7  # target: where the agent was going
    BLOCKED = 8  # target: likewise
    UNREACHABLE = 9  # target: likewise
    EXITED = 10  # the agent has left by its exit, and its id is now stale
    ACTION = 11  # value: a host action to carry out; see crowd_finish_action
    ACTION_CANCELLED = 12  # value: a host action that another branch has displaced
    SPAWNED = 13  # value: the source
    CRUSH = 14  # the density round the agent has passed the model's danger_density
    INCIDENT = 15  # value: CROWD_INCIDENT_*; amount: its radius, m; target: source
    HARMED = 16  # value: the agent's new CROWD_HEALTH_*
    CUE = 17  # value: CROWD_CUE_*; other: whose hand, or whom it is for, or 0
    LAND = 18  # value: CROWD_THROWN_*; agent: whom it struck, or 0; other: thrower
    INJURED = 19  # value: CROWD_HARM_*; amount: the injury that it has added
    DECISION = 20  # value: the CROWD_PURPOSE_* chosen, which may be as before
    RUNG = 21  # value: a squad that has gone up or down; amount: to this rung
    BREACH = 22  # value: the squad whose line the agent crossed; 0 for a compound
    ARRESTED = 23  # other: the officer. CROWD_EVENT_EXITED follows, at the line
    FOUND = 24  # a target, by `value` seekers. CROWD_EVENT_EXITED follows
    ACT = 25  # value: the CROWD_GESTURE_* begun; other and target: the player
    ACT_END = 26  # likewise
    LINK = 27  # the agent gets on one. value: its kind; target: its end; amount: s
    LINK_END = 28  # value: likewise
    STUMBLE = 29  # this and the next three are the changes of posture
    FALL = 30  # other: whom the agent tripped over, or 0
    RISE = 31  # other: who helps the agent up, or 0
    STAND = 32
    CRY = 33  # of one who is squeezed; amount: the pressure, N
    GIVE_WAY = 34  # the barrier nlw has; amount: under this load, N/m
    WIND_UP = 35  # amount: s until a throw or a blow; other and target: at whom
    STRIKE = 36  # other: whom the agent has hit
    RESTRAIN = 37  # other: whom the agent has held back
    RALLY = 38  # value: the CROWD_RALLY_* that the agent starts; amount: its s
    LEAD = 39  # the agent has come to lead its group
    DAMAGE = 40  # value: the CROWD_ZONE_* at target; amount: its damage now
    FREED = 41  # from arrest; other: who pulled the agent free, or 0
    ANNOUNCEMENT = 42  # value: CROWD_SAY_*; amount: its reach, m
    HEED = 43  # value: the CROWD_SAY_* that the agent now follows
    CALL_RESERVE = 44  # value: a squad that is hard pressed
    REINFORCE = 45  # value: the reserve that answers; target: where it goes
    COVER_FLANK = 46  # value: the squad that does so; target: where
    FALL_BACK = 47  # value: a squad that is overrun; target: where to
    RESCUED = 48  # an officer is behind the line; other: who brought them
    RETIRED = 49  # the viewers have left the agent behind, and its id is now stale
    BUMP = 50  # this and the next four are the CROWD_PROVOCATION_*; other: by whom
    SHOVE = 51
    OBSTRUCT = 52
    AIM = 53
    DRIVE_AT = 54
    REPLY = 55  # value: CROWD_REPLY_*; other: to whom
    USE = 56  # value: the place that the agent has begun to use
    USE_END = 57  # value: likewise


class Thrown(IntEnum):
    STONE = 0
    PETROL_BOMB = 1


# What someone with the tree "protester" has decided on.
class Purpose(IntEnum):
    NONE = 0
    KEEP_SAFE = 1
    FIND_SAFETY = 2
    PROTEST = 3
    INVADE = 4
    SEEK_SIMILAR = 5
    RENDER_AID = 6
    TAKE_TO_SAFETY = 7
    WANDER = 8


class Wall(IntEnum):
    FENCE = 0  # stops walking, but neither sight nor weapons
    SOLID = 1
    NONE = 2  # the host's geometry, or other obstacles, enclose it


class SquadTask(IntEnum):
    UNCHANGED = 0  # a new squad holds
    HOLD = 1  # stand evenly along the line
    ADVANCE = 2  # take the line forward by `distance`, then hold
    WITHDRAW = 3  # the same backward
    PATROL = 4  # walk round the itinerary's waypoints, in pairs
    GUARD = 5  # hold a line across a gate, facing out
    ARREST = 6  # a few fetch the suspect, and the rest carry on
    CONTAIN = 7  # ring `crowd` or, with none, close the line in on people
    FILTER = 8  # hold, and let the peaceful through the middle at `rate`
    ESCORT = 9  # walk on both sides of `crowd`
    SEPARATE = 10  # hold a line both ways, between `crowd` and `other_crowd`
    CHARGE = 11  # run forward by `distance`, come back, and carry on
    SNATCH = 12  # a larger team fetches the suspect, or an offender it picks
    DISPERSE = 13  # tell people to leave by `exit`, warn, advance `distance`
    TALK = 14  # hold, and send liaison officers among the crowd
    RESERVE = 15  # rest, until a squad of the same force calls


# What a spoken order says.
class Say(IntEnum):
    NOTHING = 0
    LEAVE = 1  # by `exit`, or else by their own
    GATHER = 2  # at `target`
    CALM = 3  # there is no need for fear or anger
    WARN = 4  # force is about to be used


# Kinds of ground. The model's "ground" gives each a cost, and may add more; see CROWD_NAMES_GROUND.
class Ground(IntEnum):
    PLAIN = 0
    STAIR = 1
    RAMP = 2
    ESCALATOR = 3
    LADDER = 4
    JUMP = 5
    LIFT = 6
    TURNSTILE = 7


class Answer(IntEnum):
    LATER = 0
    YES = 1
    NO = 2
    SKIP = 3  # no answer is coming, so do not wait for one; nonsense counts as this


class Intent(IntEnum):
    STAY = 0
    TOWARDS = 1
    AWAY = 2


class Names(IntEnum):
    STATUS = 1  # The same in every world.
    SIMD = 2
    ROLE = 3
    EMOTION = 4
    STANCE = 5
    SEX = 6
    HEALTH = 7
    MOVED_BY = 8
    TRAVEL = 9
    EVENT = 10
    NLW_CLASS = 11
    SHAPE = 12
    THROWN = 13
    ATMOSPHERE = 14
    INCIDENT = 15
    MAGNITUDE = 16
    ORDER = 17
    UNIT = 18
    CUE = 19
    ZONE = 20
    PURPOSE = 21
    SQUAD_TASK = 22
    WALL = 23
    GESTURE = 24
    PROXIMITY = 25
    SENSE = 26
    DECAY = 27
    PHASE = 28
    DETAIL = 29
    MOBILITY = 30
    POSTURE = 31
    HARM = 32
    SAY = 33
    RALLY = 34
    GAIT = 35
    VOICE = 36
    DIRECTED = 37
    PROVOCATION = 38
    REPLY = 39
    SKETCH = 40
    TREE = 64  # From the world's model or scenario. Look these up; their numbers are not fixed.
    ACTIVITY = 65
    URGENCY = 66  # 0 is "none"
    RULE = 67
    NLW = 68  # presets; 0 is "custom"
    VARIABLE = 69
    ACTION = 70  # the host's actions
    OUTCOME = 71
    CROWD = 72  # 0 is ""
    GROUP = 73  # 0 is ""
    LADDER = 74  # 0 is "none"
    FILE = 75  # the path of each file that loading read; a snapshot keeps none
    WARNING = 76  # what may be a mistake in the scenario or in a map; also logged
    STIMULUS = 77  # from the model: those that the host can raise
    GROUND = 78  # its kinds: CROWD_GROUND_*, and then the model's own
    FORCE = 79  # 0 is "default"
    PERSONA = 80  # 0 is "none"
    CLIP = 81  # 0 is "none"
    PLACE = 82  # its kinds
    TACTIC = 83  # the scenario's, for crowd_name alone; a snapshot keeps none


class NlwClass(IntEnum):
    DIRECT = 0  # acts once per hit
    AREA = 1  # acts on entering, and all the while inside
    BARRIER = 2  # acts on those who stand at it; as a segment it is also solid


class Shape(IntEnum):
    DISC = 0  # `radius` round `position`
    CONE = 1  # from `position` towards `target`, `range` long, opening by `angle`
    BEAM = 2  # from `position` towards `target`, `range` long, `width` wide
    SEGMENT = 3  # from `position` to `target`, `width` wide


# The library notices all but aiming by itself, of an external agent or one marked as a `player`.
class Provocation(IntEnum):
    BUMP = 0
    SHOVE = 1  # also running into someone
    OBSTRUCT = 2
    AIM = 3
    DRIVE_AT = 4


class Reply(IntEnum):
    STEP_ASIDE = 0
    GLARE = 1
    PROTEST = 2
    SURRENDER = 3
    FLEE = 4


# In CROWD_FIELD_DIRECTED.
class Directed(IntEnum):
    FREE = 0
    STAND = 1
    MARK = 2
    FOLLOW = 3
    DRIVE = 4


# A tick is these, one after another. A later release may add some; CROWD_NAMES_PHASE lists all.
class Phase(IntEnum):
    NEIGHBOURS = 0  # sorting agents by where they stand
    WEAPONS = 1  # whom the weapons reach, with the host's hit tests
    THINKING = 2  # sensing, feeling and deciding, with the host's sight lines
    STEERING = 3  # reacting, avoiding, driving and taking a step
    CONTACTS = 4  # parting bodies from each other and from walls; flow caps
    ROUTES = 5  # planning, with the host's paths and walls
    PACKS = 6  # missiles, squads, incidents, signals and the like
    UPKEEP = 7  # arrivals and exits, clouds, zones, the timeline and sources


class Sense(IntEnum):
    SIGHT = 0
    SOUND = 1
    SCENT = 2


class Decay(IntEnum):
    LINEAR = 0  # it fades to nothing over its lifetime
    INSTANT = 1  # it keeps its strength until then


# What one person starts, and those nearby take up.
class Rally(IntEnum):
    CHANT = 0
    SIT_DOWN = 1
    SURGE = 2


class ZoneKind(IntEnum):
    EXCLUSION = 0  # only officers enter its area; those inside may stay or leave
    CALM_REPULSION = 1  # people walk away, and stay out
    DRASTIC_REPULSION = 2  # they run
    WEAK_CURIOSITY = 3  # some stop and stare
    MEDIUM_CURIOSITY = 4
    STRONG_CURIOSITY = 5
    SIGNAL = 6  # mutes or boosts the signals in its area; see search.h
    SHOP = 7  # rioters may loot it,
    FUEL = 8  # set fire to this,
    DEBRIS = 9  # and build a barricade of this, which reaches to its radius
    UNTENABLE = 10  # with smoke or fire: nobody enters, and those inside get out

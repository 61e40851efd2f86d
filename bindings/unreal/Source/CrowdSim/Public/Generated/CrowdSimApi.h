// Written by `make bindings`. Do not edit.
#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "CrowdSimApi.generated.h"

class UCrowdSimSubsystem;

UENUM(BlueprintType)
enum class ECrowdApiStatus : uint8 {
    Ok = 0,
    ErrorArgument = 1,
    ErrorStaleId = 2,
    ErrorFull = 3,
    ErrorMemory = 4,
    ErrorFormat = 5,
    ErrorFile = 6,
    ErrorBusy = 7,
    ErrorUnsupported = 8,
};

UENUM(BlueprintType)
enum class ECrowdApiRole : uint8 {
    Walker = 0,
    External = 1,
    Demonstrator = 2,
    Leader = 3,
    Officer = 4,
    Civilian = 5,
    Animal = 6,
    Car = 7,
    Seeker = 8,
    Target = 9,
    Actor = 10,
};

UENUM(BlueprintType)
enum class ECrowdApiEmotion : uint8 {
    Calm = 0,
    Angry = 1,
    Fear = 2,
    Panic = 3,
    None = 4,
};

UENUM(BlueprintType)
enum class ECrowdApiStance : uint8 {
    None = 0,
    Hailing = 1,
    ShowOfForce = 2,
    Warning = 3,
};

UENUM(BlueprintType)
enum class ECrowdApiSex : uint8 {
    Unstated = 0,
    Male = 1,
    Female = 2,
};

UENUM(BlueprintType)
enum class ECrowdApiHealth : uint8 {
    Healthy = 0,
    Immobile = 1,
    Dead = 2,
};

UENUM(BlueprintType)
enum class ECrowdApiPosture : uint8 {
    Standing = 0,
    Stumbling = 1,
    Fallen = 2,
    Rising = 3,
};

/** What has hurt someone. */
UENUM(BlueprintType)
enum class ECrowdApiHarm : uint8 {
    Other = 0,
    Nlw = 1,
    Gas = 2,
    Missile = 3,
    Gunfire = 4,
    Blast = 5,
    Vehicle = 6,
    Fall = 7,
    Compression = 8,
    Trampling = 9,
    Fire = 10,
    Blow = 11,
};

UENUM(BlueprintType)
enum class ECrowdApiMovedBy : uint8 {
    Library = 0,
    Host = 1,
};

/** Less detail costs less, for those far from any camera. */
UENUM(BlueprintType)
enum class ECrowdApiDetail : uint8 {
    Full = 0,
    Reduced = 1,
    Least = 2,
    Dormant = 3,
};

/** The model gives each but the first its own size, its speeds, and ground that it cannot use. */
UENUM(BlueprintType)
enum class ECrowdApiMobility : uint8 {
    Ordinary = 0,
    Slow = 1,
    Wheelchair = 2,
    Pram = 3,
    Horse = 4,
};

UENUM(BlueprintType)
enum class ECrowdApiFieldType : uint8 {
    Unset = 0,
    U8 = 1,
    U32 = 2,
    U64 = 3,
    F32 = 4,
    Vec2 = 5,
    Vec3 = 6,
};

/** How an agent is getting on with where it means to go. */
UENUM(BlueprintType)
enum class ECrowdApiTravel : uint8 {
    Idle = 0,
    Moving = 1,
    Waiting = 2,
    Arrived = 3,
    Blocked = 4,
    Unreachable = 5,
};

UENUM(BlueprintType)
enum class ECrowdApiGait : uint8 {
    Still = 0,
    Walk = 1,
    Run = 2,
    Climb = 3,
    Descend = 4,
};

UENUM(BlueprintType)
enum class ECrowdApiVoice : uint8 {
    Silent = 0,
    Murmur = 1,
    Chant = 2,
    Shout = 3,
    Scream = 4,
};

/** Every level gives the same bits. */
UENUM(BlueprintType)
enum class ECrowdApiSimd : uint8 {
    Best = 0,
    Scalar = 1,
    Sse2 = 2,
    Avx2 = 3,
    Neon = 4,
    Wasm = 5,
};

UENUM(BlueprintType)
enum class ECrowdApiGesture : uint8 {
    Idle = 0,
    WalkAcross = 1,
    WalkTowards = 2,
    Point = 3,
    Yell = 4,
    Sidestep = 5,
};

/** The zone round a character that the player must enter to set off its act. */
UENUM(BlueprintType)
enum class ECrowdApiProximity : uint8 {
    None = 0,
    Intimate = 1,
    Personal = 2,
    Social = 3,
};

UENUM(BlueprintType)
enum class ECrowdApiReach : uint8 {
    Met = 0,
    Missed = 1,
    Impossible = 2,
};

/** Each sets everyone's wariness, from -2 to +2. */
UENUM(BlueprintType)
enum class ECrowdApiAtmosphere : uint8 {
    Peacetime = 0,
    Stability = 1,
    Tension = 2,
    IrregularWarfare = 3,
    Wartime = 4,
};

UENUM(BlueprintType)
enum class ECrowdApiIncidentKind : uint8 {
    Gunfire = 0,
    Impact = 1,
    Explosion = 2,
    Launch = 3,
};

UENUM(BlueprintType)
enum class ECrowdApiMagnitude : uint8 {
    Small = 0,
    Medium = 1,
    Large = 2,
};

UENUM(BlueprintType)
enum class ECrowdApiOrderKind : uint8 {
    None = 0,
    GoTo = 1,
    ForcedWalk = 2,
    ForcedRun = 3,
    Follow = 4,
};

/** What an agent is to the civilians round it. Officers count as police unless told otherwise. */
UENUM(BlueprintType)
enum class ECrowdApiUnit : uint8 {
    None = 0,
    Vip = 1,
    Police = 2,
    Soldier = 3,
    Vehicle = 4,
    Convoy = 5,
};

/** For the host to animate and voice. */
UENUM(BlueprintType)
enum class ECrowdApiCue : uint8 {
    None = 0,
    Duck = 1,
    HandsUp = 2,
    HandsToHead = 3,
    RaisedFist = 4,
    HoldingHands = 5,
    HuggingChild = 6,
    Tending = 7,
    Scream = 8,
};

UENUM(BlueprintType)
enum class ECrowdApiSketch : uint8 {
    Route = 0,
    Sight = 1,
    Wall = 2,
    Ground = 3,
};

/** A later release may add kinds, so ignore those that you do not know. */
UENUM(BlueprintType)
enum class ECrowdApiEventKind : uint8 {
    Shout = 0,
    Throw = 1,
    Emotion = 2,
    Influence = 3,
    NlwStart = 4,
    NlwHit = 5,
    NlwStop = 6,
    Arrived = 7,
    Blocked = 8,
    Unreachable = 9,
    Exited = 10,
    Action = 11,
    ActionCancelled = 12,
    Spawned = 13,
    Crush = 14,
    Incident = 15,
    Harmed = 16,
    Cue = 17,
    Land = 18,
    Injured = 19,
    Decision = 20,
    Rung = 21,
    Breach = 22,
    Arrested = 23,
    Found = 24,
    Act = 25,
    ActEnd = 26,
    Link = 27,
    LinkEnd = 28,
    Stumble = 29,
    Fall = 30,
    Rise = 31,
    Stand = 32,
    Cry = 33,
    GiveWay = 34,
    WindUp = 35,
    Strike = 36,
    Restrain = 37,
    Rally = 38,
    Lead = 39,
    Damage = 40,
    Freed = 41,
    Announcement = 42,
    Heed = 43,
    CallReserve = 44,
    Reinforce = 45,
    CoverFlank = 46,
    FallBack = 47,
    Rescued = 48,
    Retired = 49,
    Bump = 50,
    Shove = 51,
    Obstruct = 52,
    Aim = 53,
    DriveAt = 54,
    Reply = 55,
    Use = 56,
    UseEnd = 57,
};

UENUM(BlueprintType)
enum class ECrowdApiThrown : uint8 {
    Stone = 0,
    PetrolBomb = 1,
};

/** What someone with the tree "protester" has decided on. */
UENUM(BlueprintType)
enum class ECrowdApiPurpose : uint8 {
    None = 0,
    KeepSafe = 1,
    FindSafety = 2,
    Protest = 3,
    Invade = 4,
    SeekSimilar = 5,
    RenderAid = 6,
    TakeToSafety = 7,
    Wander = 8,
};

UENUM(BlueprintType)
enum class ECrowdApiWall : uint8 {
    Fence = 0,
    Solid = 1,
    None = 2,
};

UENUM(BlueprintType)
enum class ECrowdApiSquadTask : uint8 {
    Unchanged = 0,
    Hold = 1,
    Advance = 2,
    Withdraw = 3,
    Patrol = 4,
    Guard = 5,
    Arrest = 6,
    Contain = 7,
    Filter = 8,
    Escort = 9,
    Separate = 10,
    Charge = 11,
    Snatch = 12,
    Disperse = 13,
    Talk = 14,
    Reserve = 15,
};

/** What a spoken order says. */
UENUM(BlueprintType)
enum class ECrowdApiSay : uint8 {
    Nothing = 0,
    Leave = 1,
    Gather = 2,
    Calm = 3,
    Warn = 4,
};

/** Kinds of ground. The model's "ground" gives each a cost, and may add more; see
 * CROWD_NAMES_GROUND. */
UENUM(BlueprintType)
enum class ECrowdApiGround : uint8 {
    Plain = 0,
    Stair = 1,
    Ramp = 2,
    Escalator = 3,
    Ladder = 4,
    Jump = 5,
    Lift = 6,
    Turnstile = 7,
};

UENUM(BlueprintType)
enum class ECrowdApiAnswer : uint8 {
    Later = 0,
    Yes = 1,
    No = 2,
    Skip = 3,
};

UENUM(BlueprintType)
enum class ECrowdApiIntent : uint8 {
    Stay = 0,
    Towards = 1,
    Away = 2,
};

UENUM(BlueprintType)
enum class ECrowdApiNames : uint8 {
    Unset = 0,
    Status = 1,
    Simd = 2,
    Role = 3,
    Emotion = 4,
    Stance = 5,
    Sex = 6,
    Health = 7,
    MovedBy = 8,
    Travel = 9,
    Event = 10,
    NlwClass = 11,
    Shape = 12,
    Thrown = 13,
    Atmosphere = 14,
    Incident = 15,
    Magnitude = 16,
    Order = 17,
    Unit = 18,
    Cue = 19,
    Zone = 20,
    Purpose = 21,
    SquadTask = 22,
    Wall = 23,
    Gesture = 24,
    Proximity = 25,
    Sense = 26,
    Decay = 27,
    Phase = 28,
    Detail = 29,
    Mobility = 30,
    Posture = 31,
    Harm = 32,
    Say = 33,
    Rally = 34,
    Gait = 35,
    Voice = 36,
    Directed = 37,
    Provocation = 38,
    Reply = 39,
    Sketch = 40,
    Tree = 64,
    Activity = 65,
    Urgency = 66,
    Rule = 67,
    Nlw = 68,
    Variable = 69,
    Action = 70,
    Outcome = 71,
    Crowd = 72,
    Group = 73,
    Ladder = 74,
    File = 75,
    Warning = 76,
    Stimulus = 77,
    Ground = 78,
    Force = 79,
    Persona = 80,
    Clip = 81,
    Place = 82,
    Tactic = 83,
};

UENUM(BlueprintType)
enum class ECrowdApiNlwClass : uint8 {
    Direct = 0,
    Area = 1,
    Barrier = 2,
};

UENUM(BlueprintType)
enum class ECrowdApiShape : uint8 {
    Disc = 0,
    Cone = 1,
    Beam = 2,
    Segment = 3,
};

/** The library notices all but aiming by itself, of an external agent or one marked as a
 * `player`. */
UENUM(BlueprintType)
enum class ECrowdApiProvocation : uint8 {
    Bump = 0,
    Shove = 1,
    Obstruct = 2,
    Aim = 3,
    DriveAt = 4,
};

UENUM(BlueprintType)
enum class ECrowdApiReply : uint8 {
    StepAside = 0,
    Glare = 1,
    Protest = 2,
    Surrender = 3,
    Flee = 4,
};

/** In CROWD_FIELD_DIRECTED. */
UENUM(BlueprintType)
enum class ECrowdApiDirected : uint8 {
    Free = 0,
    Stand = 1,
    Mark = 2,
    Follow = 3,
    Drive = 4,
};

/** A tick is these, one after another. A later release may add some; CROWD_NAMES_PHASE lists
 * all. */
UENUM(BlueprintType)
enum class ECrowdApiPhase : uint8 {
    Neighbours = 0,
    Weapons = 1,
    Thinking = 2,
    Steering = 3,
    Contacts = 4,
    Routes = 5,
    Packs = 6,
    Upkeep = 7,
};

UENUM(BlueprintType)
enum class ECrowdApiSense : uint8 {
    Sight = 0,
    Sound = 1,
    Scent = 2,
};

UENUM(BlueprintType)
enum class ECrowdApiDecay : uint8 {
    Linear = 0,
    Instant = 1,
};

/** What one person starts, and those nearby take up. */
UENUM(BlueprintType)
enum class ECrowdApiRally : uint8 {
    Chant = 0,
    SitDown = 1,
    Surge = 2,
};

UENUM(BlueprintType)
enum class ECrowdApiZoneKind : uint8 {
    Exclusion = 0,
    CalmRepulsion = 1,
    DrasticRepulsion = 2,
    WeakCuriosity = 3,
    MediumCuriosity = 4,
    StrongCuriosity = 5,
    Signal = 6,
    Shop = 7,
    Fuel = 8,
    Debris = 9,
    Untenable = 10,
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiSegment {
    GENERATED_BODY()

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector2D From = FVector2D::ZeroVector;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector2D To = FVector2D::ZeroVector;
};

/** Each member sets the field of the same name; fields.h says more. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiAgentDef {
    GENERATED_BODY()

    /** CROWD_ROLE_*; default walker */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiRole Role = static_cast<ECrowdApiRole>(0);

    /** the host's own */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 UserData = 0;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector(0.0, 0.0, 0.0);

    /** rad from +x; default CROWD_NOWHERE: face the goal, if any */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Heading = 1.00000002e+30F;

    /** m; a point to go to and stay at; default x = CROWD_NOWHERE */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Goal = FVector(1.0000000150474662e+30, 0.0, 0.0);

    /** the agent walks here and leaves the world; default 0, none */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Exit = 0;

    /** the agent walks to one random point of it after another */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Roam = 0;

    /** m/s, walking; 0 pins the agent; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Speed = -1.0F;

    /** m; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Radius = -1.0F;

    /** m; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float ViewRange = -1.0F;

    /** CROWD_MOVED_BY_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiMovedBy MovedBy = static_cast<ECrowdApiMovedBy>(0);

    /** a label for selecting and reporting, and for rivals and squads */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Crowd = 0;

    /** those with the same number belong together; 0 is no group */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Group = 0;

    /** CROWD_EMOTION_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiEmotion Emotion = static_cast<ECrowdApiEmotion>(0);

    /** 0 to 100; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Risk = -1.0F;

    /** 0 to 100; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Resolve = -1.0F;

    /** 0 to 100; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Arousal = -1.0F;

    /** 0 to 100; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Pain = -1.0F;

    /** lowest and highest threshold multiplier; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector2D Temperament = FVector2D(-1.0, -1.0);

    /** years; default 0, unstated */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Age = 0.0F;

    /** CROWD_SEX_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiSex Sex = static_cast<ECrowdApiSex>(0);

    /** 1: throws petrol bombs rather than stones */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Armed = 0;

    /** a leader's: -1 inciting to +1 calming */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Leadership = 0.0F;

    /** an officer's: CROWD_STANCE_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiStance Stance = static_cast<ECrowdApiStance>(0);

    /** an officer's: 0 to 1; default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Effectiveness = 1.0F;

    /** waypoints and exits to choose from; default 0, none */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Itinerary = 0;

    /** s to stand before setting off */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Delay = 0.0F;

    /** m kept from other bodies, room allowing; default 0 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float PersonalDistance = 0.0F;

    /** CROWD_UNIT_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiUnit Unit = static_cast<ECrowdApiUnit>(0);

    /** 1: civilians take this unit for an enemy */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Hostile = 0;

    /** 1: civilians near it raise their hands or back away */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 WeaponDrawn = 0;

    /** m/s, a civilian's or an animal's; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float RunSpeed = -1.0F;

    /** s that a civilian wanders before making for its exit */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Stay = 0.0F;

    /** s, least and most between strolls; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector2D Pause = FVector2D(-1.0, -1.0);

    /** m; this and the next three default to CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float KeepFromFriendlySoldiers = -1.0F;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float KeepFromHostileSoldiers = -1.0F;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float KeepFromFriendlyVehicles = -1.0F;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float KeepFromHostileVehicles = -1.0F;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Guardian = 0;

    /** 0 to 1; default CROWD_AUTO. Giving one makes "protester" the default tree */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Hostility = -1.0F;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Identity = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Squad = 0;

    /** 0 to 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Injury = 0.0F;

    /** a target's; this and the next two are from 0 to 1, and by default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float SightSignal = 1.0F;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float SoundSignal = 1.0F;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float ScentSignal = 1.0F;

    /** a seeker's; these three default to CROWD_AUTO, by the model's "team" */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float SightSkill = -1.0F;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float SoundSkill = -1.0F;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float ScentSkill = -1.0F;

    /** 1: a seeker who posts false tasks */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Faulty = 0;

    /** an actor's: CROWD_GESTURE_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiGesture Gesture = static_cast<ECrowdApiGesture>(0);

    /** 1: the actor looks at the player meanwhile */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Looks = 0;

    /** CROWD_PROXIMITY_*: the zone that sets the actor off */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiProximity Proximity = static_cast<ECrowdApiProximity>(0);

    /** 1: actors perform for this agent */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Player = 0;

    /** CROWD_DETAIL_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiDetail Detail = static_cast<ECrowdApiDetail>(0);

    /** a behaviour tree of the model; default NULL, the role's own */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Tree;

    /** CROWD_MOBILITY_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiMobility Mobility = static_cast<ECrowdApiMobility>(0);

    /** gives the tree and the values that are left at their defaults */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Persona = 0;

    /** that answers for what this agent does */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Force = 0;
};

/** Selects the agents that pass every test set here. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiFilter {
    GENERATED_BODY()

    /** 1 << role for each role wanted; 0 is any */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Roles = 0;

    /** 1 << emotion for each emotion wanted; 0 is any */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Emotions = 0;

    /** 0 is any */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Crowd = 0;

    /** 0 is any */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Group = 0;

    /** 0 is anywhere */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Area = 0;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector2D Centre = FVector2D(0.0, 0.0);

    /** m round `centre`; 0 is anywhere */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Radius = 0.0F;

    /** NULL is anyone; otherwise these, in this order */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<int64> Ids;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiFieldInfo {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Field = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Type = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Writable = 0;

    /** the CROWD_NAMES_* that spell its values, or 0 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiNames Names = static_cast<ECrowdApiNames>(0);

    /** valid as long as the world, or until crowd_restore */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Name;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Unit;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiSound {
    GENERATED_BODY()

    /** who make this sound now */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 People = 0;

    /** m; their middle, at which to play it */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Centre = FVector::ZeroVector;

    /** m; their root mean square distance from that */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Spread = 0.0F;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiWorldInfo {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Agents = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 MaxAgents = 0;

    /** the level in use */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiSimd Simd = static_cast<ECrowdApiSimd>(0);

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Ticks = 0;

    /** agents who left by their exit */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Exited = 0;

    /** because max_events were waiting */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 EventsDropped = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 MemoryBytes = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Seed = 0;

    /** s, at the latest tick */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double Time = 0;

    /** s, that the scenario asks for; 0 without one */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double Duration = 0;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double OriginX = 0;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double OriginY = 0;

    /** people who are due, but whom their source has no room for yet */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Waiting = 0;

    /** degrees, of the map's (0, 0); CROWD_NOWHERE if it has none */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double Longitude = 0;

    /** degrees, of the map's (0, 0); CROWD_NOWHERE if it has none */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double Latitude = 0;

    /** people in all the scenario's crowds, over the whole run */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Planned = 0;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiAct {
    GENERATED_BODY()

    /** among the built-in acts, or CROWD_OWN_ACT */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Number = 0;

    /** CROWD_GESTURE_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiGesture Gesture = static_cast<ECrowdApiGesture>(0);

    /** 1 if the character looks at the player */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Looks = 0;

    /** CROWD_PROXIMITY_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiProximity Proximity = static_cast<ECrowdApiProximity>(0);

    /** 1 if the rating is our estimate, not measured on people */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 IsModelLabelled = 0;

    /** how unsettling it is, from 0 to 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double Rating = 0;

    /** valid as long as the table */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Name;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiIncidentDef {
    GENERATED_BODY()

    /** CROWD_INCIDENT_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiIncidentKind Kind = static_cast<ECrowdApiIncidentKind>(0);

    /** CROWD_MAGNITUDE_*; default small */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiMagnitude Magnitude = static_cast<ECrowdApiMagnitude>(0);

    /** m at which an explosion harms 37%; default 0, harmless */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float LethalRadius = 0.0F;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector(0.0, 0.0, 0.0);

    /** m; whence an impact came; default x = CROWD_NOWHERE, unknown */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Shooter = FVector(1.0000000150474662e+30, 0.0, 0.0);
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiOrderDef {
    GENERATED_BODY()

    /** CROWD_ORDER_*; default go to */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiOrderKind Kind = static_cast<ECrowdApiOrderKind>(1);

    /** becomes the agent's `roam`; default 0, none */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Area = 0;

    /** default 0, none */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Itinerary = 0;

    /** for CROWD_ORDER_FOLLOW */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Followed = 0;

    /** s, least and most between strolls; default CROWD_AUTO, the model's */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector2D Pause = FVector2D(-1.0, -1.0);
};

/** A line, or else an area. It changes nothing that anyone does. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiCounterDef {
    GENERATED_BODY()

    /** default 0, for a line */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Area = 0;

    /** m; to one who looks from `from` to `to`, left to right is forward */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector From = FVector(0.0, 0.0, 0.0);

    /** m; to one who looks from `from` to `to`, left to right is forward */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector To = FVector(0.0, 0.0, 0.0);

    /** of at most 63 bytes, and no other counter's */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Name;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiCount {
    GENERATED_BODY()

    /** 0 for an exit */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Id = 0;

    /** 0 for a line */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Area = 0;

    /** in an area now, */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Present = 0;

    /** and at the most so far */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Most = 0;

    /** crossings of a line; entries to an area; those who left by an exit */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Forward = 0;

    /** crossings the other way; departures from an area */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Backward = 0;

    /** s at which anyone first and last crossed, was in the area, or left; or CROWD_NEVER. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double FirstTime = 0;

    /** s at which anyone first and last crossed, was in the area, or left; or CROWD_NEVER. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double LastTime = 0;

    /** m; a line's ends, or two corners of the box round an area or exit */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector From = FVector::ZeroVector;

    /** m; a line's ends, or two corners of the box round an area or exit */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector To = FVector::ZeroVector;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Name;
};

/** Of the people who have an exit, or a choice of them. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiClearance {
    GENERATED_BODY()

    /** still there, the dead and the immobile included */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Remaining = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Left = 0;

    /** from sources; one that has no end counts as 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 ToCome = 0;

    /** s at which the last left; CROWD_NEVER unless some have, and all have */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double ClearTime = 0;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiDebugLine {
    GENERATED_BODY()

    /** m, on the ground */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector From = FVector::ZeroVector;

    /** m, on the ground */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector To = FVector::ZeroVector;

    /** whose it is, or 0 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Agent = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Value = 0;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiEventInfo {
    GENERATED_BODY()

    /** 0 if its `value` means nothing */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 HasValue = 0;

    /** the CROWD_NAMES_* that spell that, or 0 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiNames Names = static_cast<ECrowdApiNames>(0);

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Name;

    /** a word for what its `amount` is; empty if it has none */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Amount;
};

/** Any number of agents can share an itinerary, through their `itinerary` field. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiItineraryDef {
    GENERATED_BODY()

    /** 1: after the last waypoint, start again */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 IsLoop = 0;

    /** m from a waypoint that count as passing it; default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Reach = 1.0F;

    /** m; passed in order, before the agent's goal or exit */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<FVector> Waypoints;

    /** the agent's `exit` is kept at the quickest, queues included */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<int32> Exits;
};

/** Spawns agents during the step, each with a CROWD_EVENT_SPAWNED. While its area or the world
 * is full it waits, and later catches up. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiSourceDef {
    GENERATED_BODY()

    /** where they appear */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Area = 0;

    /** people per second; default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Rate = 1.0F;

    /** s until the first */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Delay = 0.0F;

    /** in all; default 0, no end */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Count = 0;

    /** s after which the schedule starts again; default 86,400, a day */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Period = 86400.0F;

    /** factors on the rate, for equal parts of the period from time 0 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<float> Schedule;

    /** Used in turn; of a position only z counts. The stride is agents[0].size. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<FCrowdApiAgentDef> Agents;

    /** m at which the viewers stop drawing people; default 0. Given one, `count` of the agents'
     * * crowd are kept about so near a viewer: they appear out of sight, and are retired far
     * off. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Around = 0.0F;
};

/** A line, drawn from wall to wall across a door, that only so many may cross. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiFlowCapDef {
    GENERATED_BODY()

    /** people per second, both ways together; default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Flow = 1.0F;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector From = FVector(0.0, 0.0, 0.0);

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector To = FVector(0.0, 0.0, 0.0);
};

/** Where people stand in file and take their turn: those whose next waypoint, exit or link lies
 * within `reach` of its head. The hasty and the frightened do not. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiQueueDef {
    GENERATED_BODY()

    /** least and most that each spends at the head; default 0 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector2D Seconds = FVector2D(0.0, 0.0);

    /** m between two who wait, from body to body; default 0.3 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Spacing = 0.300000012F;

    /** m; default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Reach = 1.0F;

    /** m; the head first. The file runs on straight past the last */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<FVector> Points;
};

/** Tells a stranger who sees it of an exit of their itinerary. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiSignDef {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Exit = 0;

    /** m, on the ground below it */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector(0.0, 0.0, 0.0);

    /** m from which it can be read; default 15 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Range = 15.0F;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiCompoundDef {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Area = 0;

    /** CROWD_WALL_*; built as an obstacle, with a gap at each gate */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiWall Wall = static_cast<ECrowdApiWall>(0);

    /** from post to post, on the area's outline */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<FCrowdApiSegment> Gates;
};

/** Officers belong to a squad by their `squad` field. One whom the host moves is given a post
 * like the others, but keeps their own stance, and neither fires nor arrests. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiSquadDef {
    GENERATED_BODY()

    /** CROWD_SQUAD_TASK_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiSquadTask Task = static_cast<ECrowdApiSquadTask>(0);

    /** m; a line to hold. Default x = CROWD_NOWHERE: the one it has, or else where its officers
     * stand */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector From = FVector(1.0000000150474662e+30, 0.0, 0.0);

    /** m; a line to hold. Default x = CROWD_NOWHERE: the one it has, or else where its officers
     * stand */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector To = FVector(1.0000000150474662e+30, 0.0, 0.0);

    /** m; any point in front of it. Default x = CROWD_NOWHERE: the side with more people */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Facing = FVector(1.0000000150474662e+30, 0.0, 0.0);

    /** m to advance, withdraw, charge or disperse by */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Distance = 0.0F;

    /** to guard */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Compound = 0;

    /** of that compound, from 0 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Gate = 0;

    /** to patrol */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Itinerary = 0;

    /** to arrest */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Suspect = 0;

    /** of the model's, to start afresh, or "none"; default NULL, as it is */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Ladder;

    /** see CROWD_NAMES_FORCE; default 0, as it is */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Force = 0;

    /** values of CROWD_FIELD_CROWD */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Crowd = 0;

    /** values of CROWD_FIELD_CROWD */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 OtherCrowd = 0;

    /** for those dispersed or filtered; default 0, their own */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Exit = 0;

    /** people a second through a filter; default 0, the model's */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Rate = 0.0F;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiSquadInfo {
    GENERATED_BODY()

    /** CROWD_SQUAD_TASK_*; an arrest or a snatch shows in `suspect` */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiSquadTask Task = static_cast<ECrowdApiSquadTask>(0);

    /** fit for duty, at the latest tick */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Officers = 0;

    /** see CROWD_NAMES_LADDER */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Ladder = 0;

    /** from 1; 0 is below the first */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Rung = 0;

    /** left for that rung's weapon */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Ammunition = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 RoundsFired = 0;

    /** of its line */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Breaches = 0;

    /** being fetched, or 0 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Suspect = 0;

    /** m; its line now; x = CROWD_NOWHERE if it has none */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector From = FVector::ZeroVector;

    /** m; its line now; x = CROWD_NOWHERE if it has none */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector To = FVector::ZeroVector;

    /** the unit vector that the line faces; zero until that is known */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector2D Front = FVector2D::ZeroVector;

    /** valid as long as the world, or until crowd_restore */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString RungName;

    /** N/m with which people press on its line, over the last second or so */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Load = 0.0F;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Force = 0;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiAnnouncementDef {
    GENERATED_BODY()

    /** CROWD_SAY_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiSay Say = static_cast<ECrowdApiSay>(0);

    /** m; of the speaker */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector(0.0, 0.0, 0.0);

    /** m at which nobody hears it; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Reach = -1.0F;

    /** m; default x = CROWD_NOWHERE */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Target = FVector(1.0000000150474662e+30, 0.0, 0.0);

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Exit = 0;

    /** whose word it is; see CROWD_NAMES_FORCE */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Force = 0;
};

/** One closed outline; its last point need not repeat the first. A polygon is a ring followed by
 * its holes, and an area is any number of polygons, which may overlap. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiRing {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 PointCount = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 IsHole = 0;
};

/** Give exactly one of: points, text, a radius. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiAreaDef {
    GENERATED_BODY()

    /** m; a circle round `centre` */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Radius = 0.0F;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector2D Centre = FVector2D(0.0, 0.0);

    /** degrees; where the map's (0, 0) lies, for GeoJSON text. By default, */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double Longitude = 1.0000000150474662e+30;

    /** CROWD_NOWHERE: the middle of the first GeoJSON that the world reads */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double Latitude = 1.0000000150474662e+30;

    /** m from the world's origin */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<FVector2D> Points;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<FCrowdApiRing> Rings;

    /** WKT in the map's own metres, or GeoJSON in degrees */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Text;

    /** m; it lies on the surface nearest this height. Default CROWD_ON_GROUND, with which an
     * obstacle stands on every storey, and an exit on the one nearest 0 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Z = -1.00000002e+30F;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiObstacleDef {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Area = 0;

    /** 1: stops walking, but neither sight nor weapons */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 IsLow = 0;

    /** 1: crowd_set_door can open and close it, quickly and without allocating */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 IsDoor = 0;

    /** 1: a door that stops nothing for now */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 IsOpen = 0;

    /** if not 0, it is no solid but a patch of this kind; see CROWD_NAMES_GROUND */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiGround Ground = static_cast<ECrowdApiGround>(0);
};

/** The records of a crowd_ground_def never grow. Set their `reserved` to 0. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiFloor {
    GENERATED_BODY()

    /** those at one height are one floor */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Area = 0;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Z = 0.0F;

    /** 1: its edges are railings, which stop neither sight nor weapons */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 IsLow = 0;
};

/** It makes its own opening in each floor that it comes within 2 m of. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiStair {
    GENERATED_BODY()

    /** m; the middles of its ends, each on a floor's edge or within it */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector From = FVector::ZeroVector;

    /** m; the middles of its ends, each on a floor's edge or within it */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector To = FVector::ZeroVector;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Width = 0.0F;

    /** CROWD_GROUND_*: stair, ramp, or escalator, which runs towards `to` */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiGround Kind = static_cast<ECrowdApiGround>(0);
};

/** People queue at one end, and are carried straight to the other. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiGroundLink {
    GENERATED_BODY()

    /** m; each on free ground */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector From = FVector::ZeroVector;

    /** m; each on free ground */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector To = FVector::ZeroVector;

    /** CROWD_GROUND_*, or one of the model's */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiGround Kind = static_cast<ECrowdApiGround>(0);

    /** that it takes; 0 is the model's for its kind */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Seconds = 0.0F;

    /** people on it at once; 0 is the model's for its kind */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Capacity = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 IsOneWay = 0;
};

/** Give floors, with any stairs, or else triangles. Links go with either, or with flat ground. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiGroundDef {
    GENERATED_BODY()

    /** m by which the triangles' outer edges already allow for a body */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Inset = 0.0F;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<FCrowdApiFloor> Floors;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<FCrowdApiStair> Stairs;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<FCrowdApiGroundLink> Links;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<FVector> Vertices;

    /** three vertices for each, in either order */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<int32> Triangles;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiExplanation {
    GENERATED_BODY()

    /** see CROWD_NAMES_TREE */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Tree = 0;

    /** s; when the agent last thought */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    double ThoughtTime = 0;

    /** whom the intent is about, or 0 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 FocusAgent = 0;

    /** m; where */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Focus = FVector::ZeroVector;

    /** CROWD_INTENT_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiIntent Intent = static_cast<ECrowdApiIntent>(0);

    /** m from the focus at which the intent is met */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Distance = 0.0F;

    /** of the intent; an urgency must have a lower one to take over */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Rank = 0;

    /** that holds the body now, see CROWD_NAMES_URGENCY; 0 is none */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Urgency = 0;

    /** that weighed most at the last change of emotion, or NO_RULE */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 EmotionRule = 0;

    /** that moved its variables in that thought; CROWD_NAMES_RULE */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<uint8> Rules;

    /** the named nodes down to the action that ran: "a > b > c" */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Branch;

    /** what it feels and does, and why, in English */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Sentence;
};

/** Something of the host's own that people can sense, such as a siren. Walls do not stop it. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiStimulusDef {
    GENERATED_BODY()

    /** one of the model's "stimuli"; see CROWD_NAMES_STIMULUS */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Stimulus = 0;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector(0.0, 0.0, 0.0);

    /** m at which it has faded to nothing, or CROWD_AUTO for the model's */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Reach = -1.0F;

    /** s, or CROWD_AUTO for the model's */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Duration = -1.0F;

    /** 0 to 1. Default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Strength = 1.0F;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiNlwDef {
    GENERATED_BODY()

    /** set by crowd_nlw_preset, to name it (CROWD_NAMES_NLW); 0 is none */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Preset = 0;

    /** CROWD_NLW_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiNlwClass NlwClass = static_cast<ECrowdApiNlwClass>(1);

    /** CROWD_SHAPE_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiShape Shape = static_cast<ECrowdApiShape>(0);

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector(0.0, 0.0, 0.0);

    /** m; unused by a disc */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Target = FVector(0.0, 0.0, 0.0);

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Radius = 10.0F;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Range = 50.0F;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Width = 1.0F;

    /** rad, from one edge to the other; at most pi */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Angle = 0.5F;

    /** m that the effect reaches above and below the weapon */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Height = 2.0F;

    /** s from deployment until it takes effect */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Onset = 0.0F;

    /** s in effect, or CROWD_CONTINUOUS */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Duration = 0.0F;

    /** 0 to 1; with aggressiveness, scales what people feel */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Compellingness = 1.0F;

    /** 0 to 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Aggressiveness = 0.0F;

    /** rad that a beam or cone swings to each side of its target */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Sweep = 0.0F;

    /** s for one swing there and back */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float SweepPeriod = 10.0F;

    /** s for which a direct hit roots a person to the spot */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Stun = 0.0F;

    /** s for which it drives them straight back, if it does not stun */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Knockback = 0.0F;

    /** 0 to 1; added on average by each hit, or on entering an area */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Injury = 0.0F;

    /** 1: only the nearest body in its shape is reached, as by a bullet */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 HitsOne = 0;

    /** s that it takes to spread to its radius */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Growth = 0.0F;

    /** 0 to 1; the share of the wind's speed at which it moves */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Drift = 0.0F;

    /** s in which it thins by half; it ends at a tenth. 0: it never thins */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float HalfLife = 0.0F;

    /** m that one can see through it at its thickest; 0 if it is clear */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Visibility = 0.0F;

    /** 0 to 1, at first; scales all that it does. Default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Thickness = 1.0F;

    /** 0 to 1; the rate at which an area adds to CROWD_FIELD_DOSE */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Toxicity = 0.0F;

    /** N s that a direct hit gives, away from the weapon; see crowd_push */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Impulse = 0.0F;

    /** N/m at which a solid barrier gives way; 0 is never */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Strength = 0.0F;

    /** N/m on its worst stretch now. Only crowd_get_nlw sets it */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Load = 0.0F;

    /** that answers for it; see CROWD_NAMES_FORCE */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Force = 0;

    /** 1: no force does, and those whom it reaches do not count as exposed */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 IsHazard = 0;

    /** 0 to 1; the chance of a fall in each metre that is walked in an area */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Slip = 0.0F;

    /** 0 to 1; injury a second in an area, which reaches the protected too */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Burn = 0.0F;
};

/** A thrown object, between its CROWD_EVENT_THROW and its CROWD_EVENT_LAND. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiMissile {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Thrower = 0;

    /** CROWD_THROWN_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiThrown Object = static_cast<ECrowdApiThrown>(0);

    /** s until it lands */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float TimeLeft = 0.0F;

    /** m; on its arc now, between ticks too */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector::ZeroVector;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Landing = FVector::ZeroVector;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiPlaceDef {
    GENERATED_BODY()

    /** see CROWD_NAMES_PLACE; default 0, a bench */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Kind = 0;

    /** m; the middle of its first row of slots, or one end of a crossing */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector(0.0, 0.0, 0.0);

    /** rad from +x; the way that its users face. Further rows lie behind them */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Heading = 0.0F;

    /** m; a crossing's other end; default x = CROWD_NOWHERE */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector To = FVector(1.0000000150474662e+30, 0.0, 0.0);

    /** users at once; this and the next default to CROWD_AUTO, its kind's */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Slots = -1.0F;

    /** people who may wait for one */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Queue = -1.0F;

    /** s by which its timetable or its signal is late */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Offset = 0.0F;

    /** set by crowd_get_place, as is the next */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Users = 0;

    /** set by crowd_get_place, as is the next */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Waiting = 0;

    /** 1 while its bus is there, or its signal is green for walking */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 IsOpen = 0;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiProvocationDef {
    GENERATED_BODY()

    /** CROWD_PROVOCATION_*; default shove */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiProvocation Kind = static_cast<ECrowdApiProvocation>(1);

    /** to whom it is done */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Agent = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 By = 0;

    /** N s of a shove, away from `by`; default CROWD_AUTO */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Impulse = -1.0F;
};

/** Bait or noise. Seekers cannot tell it from a target's. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiSignalDef {
    GENERATED_BODY()

    /** CROWD_SENSE_*; default sound. Sight needs a clear line */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiSense Sense = static_cast<ECrowdApiSense>(1);

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector(0.0, 0.0, 0.0);

    /** 0 to 1; default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Strength = 1.0F;

    /** m; default CROWD_AUTO, the model's for that sense */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Range = -1.0F;

    /** s; likewise */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Lifetime = -1.0F;

    /** CROWD_DECAY_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiDecay Decay = static_cast<ECrowdApiDecay>(0);
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiSignal {
    GENERATED_BODY()

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector::ZeroVector;

    /** CROWD_SENSE_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiSense Sense = static_cast<ECrowdApiSense>(0);

    /** by now */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Strength = 0.0F;

    /** m */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Range = 0.0F;

    /** s */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Age = 0.0F;
};

/** One sender's part in one of a listener's bonds. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiLink {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Listener = 0;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Sender = 0;

    /** of that listener's, from 0 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Bond = 0;

    /** in that bond */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Trust = 0.0F;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiViewerDef {
    GENERATED_BODY()

    /** if not 0, each of this crowd is a viewer, who sees all round */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Crowd = 0;

    /** if not 0, the viewer goes with this agent */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Agent = 0;

    /** m; otherwise */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector(0.0, 0.0, 0.0);

    /** rad from +x */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Heading = 0.0F;

    /** rad from edge to edge; default 2 pi */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float FieldOfView = 6.28318548F;

    /** times the distances at which detail falls; default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Zoom = 1.0F;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiZoneDef {
    GENERATED_BODY()

    /** CROWD_ZONE_* */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdApiZoneKind Kind = static_cast<ECrowdApiZoneKind>(0);

    /** optional, but not with an area: the zone goes where this agent does */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int64 Agent = 0;

    /** for the kinds exclusion, untenable and signal */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 Area = 0;

    /** m; for the others */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector Position = FVector(0.0, 0.0, 0.0);

    /** m; default CROWD_AUTO, the model's for the kind */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Radius = -1.0F;

    /** s until it takes effect */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Delay = 0.0F;

    /** s, or CROWD_CONTINUOUS. Default CROWD_AUTO: only repulsion ends */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Duration = -1.0F;

    /** set by crowd_get_zone, which also gives its agent's position */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    int32 IsActive = 0;

    /** a signal zone's factors, from 0 to 100; default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Sight = 1.0F;

    /** a signal zone's factors, from 0 to 100; default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Sound = 1.0F;

    /** a signal zone's factors, from 0 to 100; default 1 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Scent = 1.0F;

    /** 0 to 1, that rioters have done; at 1 the zone has run out */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Damage = 0.0F;
};

/** A straight stretch with a lane each way. Stretches join wherever they cross or touch. */
USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdApiRoadDef {
    GENERATED_BODY()

    /** m from kerb to kerb, 5 to 50; default 7 */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Width = 7.0F;

    /** m; the ends of its centre line */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector2D From = FVector2D(0.0, 0.0);

    /** m; the ends of its centre line */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FVector2D To = FVector2D(0.0, 0.0);
};

/** The C API, in its own axes, metres and radians. A node gives false if it was refused. */
UCLASS()
class CROWDSIM_API UCrowdSimApi : public UBlueprintFunctionLibrary
{
    GENERATED_BODY()

public:
    /** `id` may be NULL. These calls allocate only in a world that has less room for parts than
     * these agents need; crowd_world_reserve rules that out. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SpawnAgent(UCrowdSimSubsystem* Sim, const FCrowdApiAgentDef& Def, int64& Id);

    /** All or none. The array's stride is defs[0].size. `ids` may be NULL. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SpawnAgents(UCrowdSimSubsystem* Sim, const TArray<FCrowdApiAgentDef>& Defs, TArray<int64>& Ids);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveAgent(UCrowdSimSubsystem* Sim, int64 Id);

    /** All or none. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveAgents(UCrowdSimSubsystem* Sim, const TArray<int64>& Ids);

    /** A blow to each selected agent, in N s: 40 makes an adult stumble, and about 165 knocks
     * one down. It is passed on to whoever they are thrown against. At most 10,000 along each
     * axis. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool Push(UCrowdSimSubsystem* Sim, const FCrowdApiFilter& Filter, const FVector2D& Impulse);

    /** Lists this world's fields: index runs from 0 to crowd_field_count - 1. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static int32 FieldCount(UCrowdSimSubsystem* Sim);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetField(UCrowdSimSubsystem* Sim, int32 Index, FCrowdApiFieldInfo& Info);

    /** How much of one CROWD_VOICE_* comes from the agents that the filter selects, such as
     * those in an area or round the listener; NULL selects all. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool Listen(UCrowdSimSubsystem* Sim, const FCrowdApiFilter& Filter, ECrowdApiVoice Voice, FCrowdApiSound& Sound);

    /** Raises max_agents, but never lowers it, and makes room for that many of any role.
     * Allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool WorldReserve(UCrowdSimSubsystem* Sim, int32 MaxAgents);

    /** These two build the world again round its people, which takes about as long as a
     * crowd_restore, and like that ends the life of its names' texts. They allocate. The first
     * lays JSON text over the model in force. Anyone whose tree gains, loses or changes a node
     * starts it afresh. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ChangeModel(UCrowdSimSubsystem* Sim, const FString& Overrides);

    /** Gives a running world another future: all chance from now on follows from `seed`, while
     * everyone stays who they are. Restore one snapshot many times, and branch each with a seed
     * of its own. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool Branch(UCrowdSimSubsystem* Sim, int64 Seed);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetInfo(UCrowdSimSubsystem* Sim, FCrowdApiWorldInfo& Info);

    /** Equal for worlds in the same state, at any thread count, SIMD level or capacity. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool StateHash(UCrowdSimSubsystem* Sim, int64& Hash);

    /** A running total, such as throws or people exposed; CROWD_NAMES_OUTCOME lists them. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetOutcome(UCrowdSimSubsystem* Sim, int32 Outcome, double& Value);

    /** Spawns a cast: one character to each equal stretch of the route, at a random spot of it,
     * and so near it that a player who walks it enters the character's zone. The defs'
     * positions are ignored. All or none; the array's stride is defs[0].size; `ids` may be
     * NULL. A route has from 2 to 10,000 points. Does not allocate. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SpawnCast(UCrowdSimSubsystem* Sim, const TArray<FVector>& Route, const TArray<FCrowdApiAgentDef>& Defs, TArray<int64>& Ids);

    /** For those there now, whatever they have been through, and those spawned later. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SetAtmosphere(UCrowdSimSubsystem* Sim, ECrowdApiAtmosphere Atmosphere);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetAtmosphere(UCrowdSimSubsystem* Sim, ECrowdApiAtmosphere& Atmosphere);

    /** Harm is dealt at once, and each agent reacts at its next thought. Does not allocate. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ReportIncident(UCrowdSimSubsystem* Sim, const FCrowdApiIncidentDef& Def);

    /** The host has found that a round of this CROWD_MAGNITUDE_* hit the agent. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ReportHit(UCrowdSimSubsystem* Sim, int64 Id, ECrowdApiMagnitude Magnitude);

    /** A host's vehicle has struck the agent at this relative speed, in m/s. The library notices
     * that by itself for an external agent whose unit is a vehicle, and counts one blow only
     * once. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ReportCollision(UCrowdSimSubsystem* Sim, int64 Id, float Speed);

    /** For the civilians, animals and cars that the filter selects, and their families; NULL
     * selects all. It replaces their goal, exit, earlier order and whatever they were reacting
     * to. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GiveOrder(UCrowdSimSubsystem* Sim, const FCrowdApiFilter& Filter, const FCrowdApiOrderDef& Def);

    /** Allocates. `id` may be NULL. A world holds at most 4,096. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddCounter(UCrowdSimSubsystem* Sim, const FCrowdApiCounterDef& Def, int32& Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveCounter(UCrowdSimSubsystem* Sim, int32 Id);

    /** In the order of adding. With NULL for `counts`, these two give only the count. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListCounts(UCrowdSimSubsystem* Sim, TArray<FCrowdApiCount>& Counts);

    /** Each exit that anyone has, may choose or has left by. Areas of one name are one exit.
     * Each polygon of an area with no name is one, named for its middle: "exit at (58.5, 15)".
     * Allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListExits(UCrowdSimSubsystem* Sim, TArray<FCrowdApiCount>& Counts);

    /** At most 63 bytes; "" takes the name away. Allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool NameArea(UCrowdSimSubsystem* Sim, int32 Id, const FString& Name);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetClearance(UCrowdSimSubsystem* Sim, FCrowdApiClearance& Clearance);

    /** Lists the lines of one CROWD_SKETCH_*, for the agents that the filter selects; NULL
     * selects all. Built-in walls and ground are left out only by the filter's centre and
     * radius. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListDebugLines(UCrowdSimSubsystem* Sim, ECrowdApiSketch Sketch, const FCrowdApiFilter& Filter, TArray<FCrowdApiDebugLine>& Lines);

    /** Describes a CROWD_EVENT_*. The texts last for ever. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetEventInfo(UCrowdSimSubsystem* Sim, int32 Kind, FCrowdApiEventInfo& Info);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddItinerary(UCrowdSimSubsystem* Sim, const FCrowdApiItineraryDef& Def, int32& Id);

    /** Fails while an agent or a source uses it. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveItinerary(UCrowdSimSubsystem* Sim, int32 Id);

    /** `id` may be NULL. It holds until crowd_remove_source, even when the source has run dry. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddSource(UCrowdSimSubsystem* Sim, const FCrowdApiSourceDef& Def, int32& Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveSource(UCrowdSimSubsystem* Sim, int32 Id);

    /** `id` may be NULL. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddFlowCap(UCrowdSimSubsystem* Sim, const FCrowdApiFlowCapDef& Def, int32& Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveFlowCap(UCrowdSimSubsystem* Sim, int32 Id);

    /** `id` may be NULL. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddQueue(UCrowdSimSubsystem* Sim, const FCrowdApiQueueDef& Def, int32& Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveQueue(UCrowdSimSubsystem* Sim, int32 Id);

    /** `id` may be NULL. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddSign(UCrowdSimSubsystem* Sim, const FCrowdApiSignDef& Def, int32& Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveSign(UCrowdSimSubsystem* Sim, int32 Id);

    /** Allocates, and with a wall rebuilds routes. `id` may be NULL. A world holds at most 64. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddCompound(UCrowdSimSubsystem* Sim, const FCrowdApiCompoundDef& Def, int32& Id);

    /** Its wall goes with it. Squads at its gates hold their lines. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveCompound(UCrowdSimSubsystem* Sim, int32 Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListCompounds(UCrowdSimSubsystem* Sim, TArray<int32>& Ids);

    /** Its gates are valid until a compound is removed, or until crowd_restore. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetCompound(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiCompoundDef& Def);

    /** None of these allocates. `id` may be NULL. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddSquad(UCrowdSimSubsystem* Sim, const FCrowdApiSquadDef& Def, int32& Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool CommandSquad(UCrowdSimSubsystem* Sim, int32 Id, const FCrowdApiSquadDef& Def);

    /** Its officers stay, in no squad. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveSquad(UCrowdSimSubsystem* Sim, int32 Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListSquads(UCrowdSimSubsystem* Sim, TArray<int32>& Ids);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetSquad(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiSquadInfo& Info);

    /** Says it once. People follow it as far as they hear it and trust that force, and more do
     * each time that it is said. Never allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool Announce(UCrowdSimSubsystem* Sim, const FCrowdApiAnnouncementDef& Def);

    /** An area does nothing until something uses it: the ground, an obstacle, an exit, a zone. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddArea(UCrowdSimSubsystem* Sim, const FCrowdApiAreaDef& Def, int32& Id);

    /** Where a place on the globe lies in a world whose map has a longitude and latitude. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool FromLonlat(UCrowdSimSubsystem* Sim, double Longitude, double Latitude, FVector2D& Position);

    /** Fails while anything uses it. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveArea(UCrowdSimSubsystem* Sim, int32 Id);

    /** Sets the points and rings of `def` to the area's own, for drawing. They are valid until
     * it is removed, or until crowd_restore. A circle comes back as a polygon. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetArea(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiAreaDef& Def);

    /** Picks `count` random places to spawn bodies of this radius at: in the area, on free
     * ground, and clear of each other and of every agent by as much as the room allows.
     * CROWD_AUTO is a walker's radius. Allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool Scatter(UCrowdSimSubsystem* Sim, int32 Area, float Radius, int32 Count, TArray<FVector>& Positions);

    /** Bounds the ground with walls; 0 makes it open again. Either takes the place of any floors
     * or mesh. Anyone outside is moved in. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SetWalkable(UCrowdSimSubsystem* Sim, int32 Area);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetWalkable(UCrowdSimSubsystem* Sim, int32& Area);

    /** Anyone it lands on is moved to the nearest free ground. A few cost the same on a map of
     * any size; many are quicker all at once. The array's stride is defs[0].size. `ids` may be
     * NULL. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddObstacles(UCrowdSimSubsystem* Sim, const TArray<FCrowdApiObstacleDef>& Defs, TArray<int32>& Ids);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveObstacle(UCrowdSimSubsystem* Sim, int32 Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SetDoor(UCrowdSimSubsystem* Sim, int32 Id, int32 IsOpen);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListObstacles(UCrowdSimSubsystem* Sim, TArray<int32>& Ids);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetObstacle(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiObstacleDef& Def);

    /** Copies the def, in place of the last. Floors or triangles also take the place of the
     * walkable area. Obstacles stay, and everyone is put on the nearest ground. Allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SetGround(UCrowdSimSubsystem* Sim, const FCrowdApiGroundDef& Def);

    /** The arrays are valid until the ground is next set, or until crowd_restore. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetGround(UCrowdSimSubsystem* Sim, FCrowdApiGroundDef& Def);

    /** The corners of the shortest way, ending with `to`. `count` receives how many there are,
     * or 0 if there is no way, and as many as fit are given. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool FindPath(UCrowdSimSubsystem* Sim, const FVector& From, const FVector& To, float Radius, TArray<FVector>& Points);

    /** The nearest free ground. `nearest->x` is CROWD_NOWHERE if none is within `range` m. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool NearestGround(UCrowdSimSubsystem* Sim, const FVector& Point, float Radius, float Range, FVector& Nearest);

    /** A free point of the area, or with 0 of all the ground; the same for the same `seed`.
     * `point->x` is CROWD_NOWHERE if none turns up. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RandomGround(UCrowdSimSubsystem* Sim, int32 Area, float Radius, int64 Seed, FVector& Point);

    /** Goes straight along the ground towards `to`, and gives where it ends and whether a wall
     * or a narrow place cut it short. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool CastRay(UCrowdSimSubsystem* Sim, const FVector& From, const FVector& To, float Radius, FVector& End, int32& IsStopped);

    /** The points that the agent will walk through next, at most CROWD_PATH_POINTS; none at
     * rest. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetRoute(UCrowdSimSubsystem* Sim, int64 Agent, TArray<FVector>& Points);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool Explain(UCrowdSimSubsystem* Sim, int64 Id, FCrowdApiExplanation& Explanation);

    /** Ends the host action that a CROWD_EVENT_ACTION began, and the agent's tree goes on from
     * there. Fails if that action is not the one running. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool FinishAction(UCrowdSimSubsystem* Sim, int64 Id, int32 Action, int32 Succeeded);

    /** At most 256 may last at once. Never allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RaiseStimulus(UCrowdSimSubsystem* Sim, const FCrowdApiStimulusDef& Def);

    /** The world's whole model as JSON text, overrides applied. `size` receives the bytes
     * needed, the final NUL included; pass a NULL buffer to ask for that alone. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetModel(UCrowdSimSubsystem* Sim, FString& Buffer);

    /** Each list is numbered from 0 without gaps, and this gives NULL past its end. `world` may
     * be NULL for the lists that are the same in every world. The text is valid as long as the
     * world, or until crowd_restore. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static FString Name(UCrowdSimSubsystem* Sim, ECrowdApiNames Names, int32 Value);

    /** The reverse. `world` may be NULL likewise, though there is then no message on failure. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool Lookup(UCrowdSimSubsystem* Sim, ECrowdApiNames Names, const FString& Name, int32& Value);

    /** Fills `def` from one of the model's presets, such as "tear_gas" or "hpm". Its position
     * and target stay as they are. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool NlwPreset(UCrowdSimSubsystem* Sim, const FString& Name, FCrowdApiNlwDef& Def);

    /** `id` may be NULL. It goes stale when the weapon stops. Never allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool DeployNlw(UCrowdSimSubsystem* Sim, const FCrowdApiNlwDef& Def, int64& Id);

    /** Moves or re-aims a weapon. NULL leaves that point as it is. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AimNlw(UCrowdSimSubsystem* Sim, int64 Id, const FVector& Position, const FVector& Target);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool StopNlw(UCrowdSimSubsystem* Sim, int64 Id);

    /** The weapons in effect now, past their onset. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListNlws(UCrowdSimSubsystem* Sim, TArray<int64>& Ids);

    /** A weapon as it stands now: the target of a sweeping one is where it points at this tick,
     * and a cloud has the place, radius and thickness that it has reached. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetNlw(UCrowdSimSubsystem* Sim, int64 Id, FCrowdApiNlwDef& Def);

    /** The velocity of the air, in m/s; at most 50 along each axis. Clouds drift with it. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SetWind(UCrowdSimSubsystem* Sim, const FVector2D& Wind);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetWind(UCrowdSimSubsystem* Sim, FVector2D& Wind);

    /** Those in the air. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListMissiles(UCrowdSimSubsystem* Sim, TArray<FCrowdApiMissile>& Missiles);

    /** `id` may be NULL. Neither allocates: see crowd_world_def.max_places. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddPlace(UCrowdSimSubsystem* Sim, const FCrowdApiPlaceDef& Def, int32& Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemovePlace(UCrowdSimSubsystem* Sim, int32 Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListPlaces(UCrowdSimSubsystem* Sim, TArray<int32>& Ids);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetPlace(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiPlaceDef& Def);

    /** The same one again within a moment counts once, so report aiming in every frame that it
     * lasts. Does not allocate. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool Provoke(UCrowdSimSubsystem* Sim, const FCrowdApiProvocationDef& Def);

    /** The `name` of the scenario that the world came from, or "". */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static FString ScenarioTitle(UCrowdSimSubsystem* Sim);

    /** No call in this header allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool EmitSignal(UCrowdSimSubsystem* Sim, const FCrowdApiSignalDef& Def);

    /** Those that last, oldest first; the sight of a target is not among them. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListSignals(UCrowdSimSubsystem* Sim, TArray<FCrowdApiSignal>& Signals);

    /** In order of listener and bond. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListLinks(UCrowdSimSubsystem* Sim, TArray<FCrowdApiLink>& Links);

    /** A seeker draws its bonds in its first tick, from the seekers there then. This has them
     * all draw again, now, with their trust back at 1. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool FormBonds(UCrowdSimSubsystem* Sim);

    /** Replaces one bond's senders with at most the model's agents_per_bond others, and resets
     * its trust. A listener who has yet to draw its bonds then draws none. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SetBond(UCrowdSimSubsystem* Sim, int64 Listener, int32 Bond, const TArray<int64>& Senders);

    /** Writes all that the world needs to run on: agents, weapons, geometry, model, timeline and
     * clock. `size` receives the bytes needed; pass a NULL buffer to ask for that alone. Never
     * allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool Save(UCrowdSimSubsystem* Sim, TArray<uint8>& Buffer);

    /** Replaces the world's state with a snapshot's; any world will do, such as a new and empty
     * one. It keeps its hooks, callbacks, threads and event mask, and drops events not yet
     * polled. A snapshot of any earlier release opens; a damaged one is refused. Allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool Restore(UCrowdSimSubsystem* Sim, const TArray<uint8>& Data);

    /** Sets the crowds that the demonstrators of `crowd` are against, in place of any before.
     * All are values of CROWD_FIELD_CROWD. A world holds at most 1,024 such pairs. Never
     * allocates. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SetRivals(UCrowdSimSubsystem* Sim, int32 Crowd, const TArray<int32>& Rivals);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListRivals(UCrowdSimSubsystem* Sim, int32 Crowd, TArray<int32>& Rivals);

    /** Replaces the viewers; call it as often as they move. While there are any, the library
     * sets each agent's `detail`. The array's stride is defs[0].size. Does not allocate. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SetViewers(UCrowdSimSubsystem* Sim, const TArray<FCrowdApiViewerDef>& Defs);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListViewers(UCrowdSimSubsystem* Sim, TArray<FCrowdApiViewerDef>& Defs);

    /** Allocates, and for one that bars the way rebuilds routes. `id` may be NULL. It holds
     * until crowd_remove_zone, even when the zone has run out; a world holds at most 4,096. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool AddZone(UCrowdSimSubsystem* Sim, const FCrowdApiZoneDef& Def, int32& Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool RemoveZone(UCrowdSimSubsystem* Sim, int32 Id);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool ListZones(UCrowdSimSubsystem* Sim, TArray<int32>& Ids);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetZone(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiZoneDef& Def);

    /** Replaces all roads; with none, cars go wherever they fit. Allocates. The array's stride
     * is defs[0].size. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool SetRoads(UCrowdSimSubsystem* Sim, const TArray<FCrowdApiRoadDef>& Defs);

    /** As they were set: index runs from 0 to crowd_road_count - 1. */
    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static int32 RoadCount(UCrowdSimSubsystem* Sim);

    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")
    static bool GetRoad(UCrowdSimSubsystem* Sim, int32 Index, FCrowdApiRoadDef& Def);
};

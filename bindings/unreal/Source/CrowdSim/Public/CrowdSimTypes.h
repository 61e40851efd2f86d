// What Blueprints see. All of it is in Unreal's axes and units.
#pragma once

#include "CoreMinimal.h"
#include "CrowdSimSpace.h"
#include "Engine/EngineTypes.h"
#include "Generated/CrowdSimApi.h"
#include "CrowdSimTypes.generated.h"

using FCrowdSimSpace = TCrowdSimSpace<FVector>;

CROWDSIM_API DECLARE_LOG_CATEGORY_EXTERN(LogCrowdSim, Log, All);

// Each enum has the numbers of its counterpart in the C API.
UENUM(BlueprintType)
enum class ECrowdSimRole : uint8 {
    Walker,
    External,
    Demonstrator,
    Leader,
    Officer,
    Civilian,
    Animal,
    Car,
    Seeker,
    Target,
    Actor
};

UENUM(BlueprintType)
enum class ECrowdSimUnit : uint8 { Nobody, Vip, Police, Soldier, Vehicle, Convoy };

UENUM(BlueprintType)
enum class ECrowdSimIncident : uint8 { Gunfire, Impact, Explosion, Launch };

UENUM(BlueprintType)
enum class ECrowdSimMagnitude : uint8 { Small, Medium, Large };

UENUM(BlueprintType)
enum class ECrowdSimAtmosphere : uint8 { Peacetime, Stability, Tension, IrregularWarfare, Wartime };

UENUM(BlueprintType)
enum class ECrowdSimEmotion : uint8 { Calm, Angry, Fear, Panic, Emotionless };

UENUM(BlueprintType)
enum class ECrowdSimHealth : uint8 { Healthy, Immobile, Dead };

UENUM(BlueprintType)
enum class ECrowdSimPosture : uint8 { Standing, Stumbling, Fallen, Rising };

UENUM(BlueprintType)
enum class ECrowdSimCue : uint8 {
    NoCue,
    Duck,
    HandsUp,
    HandsToHead,
    RaisedFist,
    HoldingHands,
    HuggingChild,
    Tending,
    Scream
};

UENUM(BlueprintType)
enum class ECrowdSimStance : uint8 { AtEase, Hailing, ShowOfForce, Warning };

UENUM(BlueprintType)
enum class ECrowdSimMobility : uint8 { Ordinary, Slow, Wheelchair, Pram, Horse };

UENUM(BlueprintType)
enum class ECrowdSimEventKind : uint8 {
    Shout,
    Throw,
    Emotion,
    Influence,
    WeaponStart,
    WeaponHit,
    WeaponStop,
    Arrived,
    Blocked,
    Unreachable,
    Exited,
    Action,
    ActionCancelled,
    Spawned,
    Crush,
    Incident,
    Harmed,
    Cue,
    Land,
    Injured,
    Decision,
    Rung,
    Breach,
    Arrested,
    Found,
    Act,
    ActEnd,
    Link,
    LinkEnd,
    Stumble,
    Fall,
    Rise,
    Stand,
    Cry,
    GiveWay,
    WindUp,
    Strike,
    Restrain,
    Rally,
    Lead,
    Damage,
    Freed,
    Announcement,
    Heed,
    CallReserve,
    Reinforce,
    CoverFlank,
    FallBack,
    Rescued,
    Retired,
    Bump,
    Shove,
    Obstruct,
    Aim,
    DriveAt,
    Reply,
    Use,
    UseEnd
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdSimSettings {
    GENERATED_BODY()

    /** A built-in scenario, a scenario's full path, or its JSON. Empty for none. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (MultiLine = true))
    FString Scenario;

    /** A model's name, or JSON that overrides parts of the default one. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (MultiLine = true))
    FString Model;

    /** A scenario brings its own. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (ClampMin = 0))
    int32 Seed = 1;

    /** Room at the start. Spawning and sources add to it as needed. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (ClampMin = 1))
    int32 MaxAgents = 1000;

    /** Room for squads; 0 is 16. A scenario that has more raises it. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (ClampMin = 0))
    int32 MaxSquads = 0;

    /** Room for sounds and scents; 0 is 1,024. A scenario raises it for its targets. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (ClampMin = 0))
    int32 MaxSignals = 0;

    /** Room for places, with 16 slots or queuers for each; 0 is 64. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (ClampMin = 0))
    int32 MaxPlaces = 0;

    /** Spreads each tick over its frames. What is written then shows from the next tick. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    bool bEvenFrames = true;

    /** Not read: a cast can perform in any world. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    bool bHasActors = false;

    /** The level's collision blocks sight and weapons. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    bool bUseTraces = true;

    /** Weapons and the owners of body components never block it; see also IgnoreActor. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TEnumAsByte<ECollisionChannel> TraceChannel = ECC_Visibility;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (Units = "cm"))
    float EyeHeight = 160;

    /** Paths and walls come from the navigation mesh, if the level has one. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    bool bUseNavMesh = true;

    /** Copies that mesh once, in place of asking it: quicker, and the same on every machine. Its
     * links are left out. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    bool bCopyNavMesh = false;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdSimPerson {
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdSimRole Role = ECrowdSimRole::Demonstrator;

    /** Those with the same number belong together, and heed their leader. 0 is none. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (ClampMin = 0))
    int32 Group = 0;

    /** A behaviour tree of the model. Empty for the role's own. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FString Tree;

    /** 0 lets the model choose. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (Units = "cm"))
    float Radius = 0;

    /** 0 to 100; -1 lets the model choose. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Resolve = -1;

    /** 0 to 100; -1 lets the model choose. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Arousal = -1;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    bool bArmed = false;

    /** A leader's: -1 incites, 1 calms. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Leadership = 0;

    /** An officer's. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdSimStance Stance = ECrowdSimStance::AtEase;

    /** What civilians take it for. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdSimUnit Unit = ECrowdSimUnit::Nobody;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    bool bHostile = false;

    /** Each but the first has its own size and speed. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    ECrowdSimMobility Mobility = ECrowdSimMobility::Ordinary;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdSimAgent {
    GENERATED_BODY()

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    int64 Id = 0;

    /** Of the feet. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    FVector Location = FVector::ZeroVector;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    FRotator Rotation = FRotator::ZeroRotator;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    FVector Velocity = FVector::ZeroVector;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    ECrowdSimRole Role = ECrowdSimRole::Walker;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    ECrowdSimEmotion Emotion = ECrowdSimEmotion::Emotionless;

    /** What they are doing; see GetActivityName. The numbers depend on the model. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    int32 Activity = 0;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    ECrowdSimHealth Health = ECrowdSimHealth::Healthy;

    /** A pose to show. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    ECrowdSimCue Cue = ECrowdSimCue::NoCue;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    ECrowdSimPosture Posture = ECrowdSimPosture::Standing;

    /** Newtons on the chest. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    float Pressure = 0;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    ECrowdApiGait Gait = ECrowdApiGait::Still;

    /** From 0 to 1. The left foot lands at 0, and the right at 0.5. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    float GaitPhase = 0;

    /** Centimetres that the body goes in one round of that phase. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    float Stride = 0;

    /** Degrees of yaw a second. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    float TurnRate = 0;

    /** Degrees of yaw from the body. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    float HeadYaw = 0;

    /** The gesture being played, or 0; the node Name gives its name. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    int32 Clip = 0;

    /** Seconds since it started. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    float ClipTime = 0;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    float ClipLength = 0;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    ECrowdApiDetail Detail = ECrowdApiDetail::Full;
};

USTRUCT(BlueprintType)
struct CROWDSIM_API FCrowdSimEvent {
    GENERATED_BODY()

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    ECrowdSimEventKind Kind = ECrowdSimEventKind::Shout;

    /** Depends on the kind: the new emotion, the thing thrown, the action. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    int32 Value = 0;

    /** Likewise: an incident's trigger radius in metres, the injury added, the rung reached. */
    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    float Amount = 0;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    int64 Agent = 0;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    int64 Other = 0;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    int64 Weapon = 0;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    FVector Location = FVector::ZeroVector;

    UPROPERTY(BlueprintReadOnly, Category = "Crowd")
    FVector Target = FVector::ZeroVector;
};

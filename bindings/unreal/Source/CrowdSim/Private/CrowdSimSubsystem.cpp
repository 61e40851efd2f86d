// The crowd's life and its frame.
#include "CrowdSimSubsystem.h"

#include "Async/ParallelFor.h"
#include "CrowdSimHost.h"
#include "GameFramework/Actor.h"

static_assert(static_cast<int>(ECrowdSimRole::Actor) == CROWD_ROLE_ACTOR);
static_assert(static_cast<int>(ECrowdSimUnit::Convoy) == CROWD_UNIT_CONVOY);
static_assert(static_cast<int>(ECrowdSimIncident::Launch) == CROWD_INCIDENT_LAUNCH);
static_assert(static_cast<int>(ECrowdSimMagnitude::Large) == CROWD_MAGNITUDE_LARGE);
static_assert(static_cast<int>(ECrowdSimAtmosphere::Wartime) == CROWD_ATMOSPHERE_WARTIME);
static_assert(static_cast<int>(ECrowdSimEmotion::Emotionless) == CROWD_EMOTION_NONE);
static_assert(static_cast<int>(ECrowdSimHealth::Dead) == CROWD_HEALTH_DEAD);
static_assert(static_cast<int>(ECrowdSimCue::Scream) == CROWD_CUE_SCREAM);
static_assert(static_cast<int>(ECrowdSimStance::Warning) == CROWD_STANCE_WARNING);
static_assert(static_cast<int>(ECrowdSimMobility::Horse) == CROWD_MOBILITY_HORSE);
static_assert(static_cast<int>(ECrowdSimEventKind::UseEnd) == CROWD_EVENT_USE_END);
static_assert(static_cast<int>(ECrowdSimPosture::Rising) == CROWD_POSTURE_RISING);

static crowd_world_def CrowdSimWorldDef(const FCrowdSimSettings& Settings)
{
    crowd_world_def Def = crowd_world_def_default();
    Def.max_agents = static_cast<uint32_t>(Settings.MaxAgents);
    Def.seed = static_cast<uint64_t>(Settings.Seed);
    Def.event_mask = CROWD_EVENT_BIT(CROWD_EVENT_USE_END + 1) - 1;
    Def.even_frames = Settings.bEvenFrames ? 1 : 0;
    Def.max_places = static_cast<uint32_t>(Settings.MaxPlaces);
    Def.makes_room = 1;
    Def.max_incidents = 1024;
    Def.max_squads = static_cast<uint32_t>(Settings.MaxSquads);
    Def.max_signals = static_cast<uint32_t>(Settings.MaxSignals);
    // Traces are answered only between steps, so a step must be shorter than their timeout.
    Def.max_ticks_per_step = 3;
    Def.allocate = [](void*, size_t Size) { return FMemory::Malloc(Size, 16); };
    Def.release = [](void*, void* Memory, size_t) { FMemory::Free(Memory); };
    Def.log = [](void*, const char* Message) {
        UE_LOG(LogCrowdSim, Warning, TEXT("%s"), UTF8_TO_TCHAR(Message));
    };
    Def.parallel_for = [](void*, crowd_task_fn* Task, void* Context, uint32_t Count) {
        ParallelFor(static_cast<int32>(Count),
                    [=](int32 Index) { Task(Context, static_cast<uint32_t>(Index)); });
    };
    return Def;
}

bool UCrowdSimSubsystem::StartCrowd(const FCrowdSimSettings& Settings, FVector Origin)
{
    char Reason[1024] = "";
    const FString Source = Settings.Scenario.TrimStartAndEnd();
    const FTCHARToUTF8 Model(*Settings.Model), SourceBytes(*Source);
    crowd_world_def Def = CrowdSimWorldDef(Settings);
    Def.model = Settings.Model.IsEmpty() ? nullptr : Model.Get();
    Def.error = Reason;
    Def.error_capacity = sizeof Reason;
    crowd_scenario_def Scenario = crowd_scenario_def_default();
    (Source.EndsWith(TEXT("}")) ? Scenario.text : Scenario.source) = SourceBytes.Get();
    crowd_world* Fresh = nullptr;
    if ((Source.IsEmpty() ? crowd_world_create(&Def, &Fresh)
                          : crowd_world_load(&Scenario, &Def, &Fresh)) != CROWD_OK) {
        UE_LOG(LogCrowdSim, Error, TEXT("%s"), UTF8_TO_TCHAR(Reason));
        // Or the next spawner would hide the fault by starting a default crowd.
        Run += Crowd ? 0 : 1;
        return false;
    }
    StopCrowd();
    Crowd = Fresh;
    Space.Origin = Origin;
    Host = MakeShared<FCrowdSimHost>(GetWorld(), Space, Settings);
    const auto Keep = [](void* Self, const crowd_event* Events, size_t Stride, uint32_t Count) {
        for (uint32_t Index = 0; Index < Count; Index++)
            static_cast<UCrowdSimSubsystem*>(Self)->Overflowed.Add(
                *reinterpret_cast<const crowd_event*>(reinterpret_cast<const char*>(Events) +
                                                      Index * Stride));
    };
    return Succeeded(crowd_set_event_overflow(Crowd, Keep, this));
}

void UCrowdSimSubsystem::StopCrowd()
{
    crowd_world_destroy(Crowd);
    Crowd = nullptr;
    Host.Reset();
    Agents.Reset();
    Overflowed.Reset();
    Run++;
}

void UCrowdSimSubsystem::GeometryChanged()
{
    if (Crowd)
        Succeeded(Host->GeometryChanged(Crowd));
}

void UCrowdSimSubsystem::IgnoreActor(const AActor* Actor)
{
    Ignored.AddUnique(Actor);
}

FString UCrowdSimSubsystem::GetActivityName(int32 Activity) const
{
    const char* Name = crowd_name(Crowd, CROWD_NAMES_ACTIVITY, static_cast<uint32_t>(Activity));
    return Name ? FString(UTF8_TO_TCHAR(Name)) : FString();
}

TArray<FString> UCrowdSimSubsystem::GetWarnings() const
{
    TArray<FString> Warnings;
    for (uint32_t Index = 0; const char* Text = crowd_name(Crowd, CROWD_NAMES_WARNING, Index);
         Index++)
        Warnings.Add(FString(UTF8_TO_TCHAR(Text)));
    return Warnings;
}

int64 UCrowdSimSubsystem::GetWaiting() const
{
    crowd_world_info Info = {};
    Info.size = sizeof Info;
    return Crowd && Succeeded(crowd_get_info(Crowd, &Info)) ? static_cast<int64>(Info.waiting) : 0;
}

bool UCrowdSimSubsystem::FromLonLat(double Longitude, double Latitude, FVector& Location) const
{
    crowd_vec2 Place = {};
    if (!Crowd || !Succeeded(crowd_from_lonlat(Crowd, Longitude, Latitude, &Place)))
        return false;
    Location = Host->OnGround(Space.ToUnreal({Place.x, Place.y, 0}));
    return true;
}

void UCrowdSimSubsystem::Deinitialize()
{
    StopCrowd();
    Super::Deinitialize();
}

void UCrowdSimSubsystem::Tick(float DeltaTime)
{
    Super::Tick(DeltaTime);
    Ignored.RemoveAll([](const TWeakObjectPtr<const AActor>& Actor) { return !Actor.IsValid(); });
    if (Crowd)
        ShowViewers();
    if (!Crowd || !Succeeded(Host->BeforeStep(Crowd, Ignored)) ||
        !Succeeded(crowd_world_make_room(Crowd, DeltaTime)) ||
        !Succeeded(crowd_step(Crowd, DeltaTime)))
        return;
    Host->Crossings.Advance(Crowd, DeltaTime);
    ReadAgents();
    BroadcastEvents();
}

TStatId UCrowdSimSubsystem::GetStatId() const
{
    RETURN_QUICK_DECLARE_CYCLE_STAT(UCrowdSimSubsystem, STATGROUP_Tickables);
}

bool UCrowdSimSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
    return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}

bool UCrowdSimSubsystem::EnsureStarted()
{
    return Crowd || (Run == 0 && StartCrowd(FCrowdSimSettings(), FVector::ZeroVector));
}

bool UCrowdSimSubsystem::Succeeded(crowd_status Status) const
{
    // People leave and weapons stop by themselves, so a stale id is no fault of the caller's.
    if (Status != CROWD_OK && Status != CROWD_ERROR_STALE_ID) {
        UE_LOG(LogCrowdSim, Error, TEXT("%s"), UTF8_TO_TCHAR(crowd_error(Crowd)));
    }
    return Status == CROWD_OK;
}

void UCrowdSimSubsystem::ReadAgents()
{
    uint32_t Count = 0;
    Agents.Reset();
    if (!Succeeded(crowd_query(Crowd, nullptr, nullptr, 0, 0, &Count)) || Count == 0)
        return;
    Rows.Reset();
    Rows.AddUninitialized(static_cast<int32>(Count));
    FRow& First = Rows[0];
    const crowd_column Columns[] = {
        {CROWD_FIELD_ID, CROWD_TYPE_U64, &First.Id, sizeof First},
        {CROWD_FIELD_DRAWN_POSITION, CROWD_TYPE_VEC3, &First.Position, sizeof First},
        {CROWD_FIELD_VELOCITY, CROWD_TYPE_VEC2, &First.Velocity, sizeof First},
        {CROWD_FIELD_DRAWN_HEADING, CROWD_TYPE_F32, &First.Heading, sizeof First},
        {CROWD_FIELD_ROLE, CROWD_TYPE_U8, &First.Role, sizeof First},
        {CROWD_FIELD_EMOTION, CROWD_TYPE_U8, &First.Emotion, sizeof First},
        {CROWD_FIELD_ACTIVITY, CROWD_TYPE_U8, &First.Activity, sizeof First},
        {CROWD_FIELD_HEALTH, CROWD_TYPE_U8, &First.Health, sizeof First},
        {CROWD_FIELD_CUE, CROWD_TYPE_U8, &First.Cue, sizeof First},
        {CROWD_FIELD_POSTURE, CROWD_TYPE_U8, &First.Posture, sizeof First},
        {CROWD_FIELD_PRESSURE, CROWD_TYPE_F32, &First.Pressure, sizeof First},
        {CROWD_FIELD_GAIT, CROWD_TYPE_U8, &First.Gait, sizeof First},
        {CROWD_FIELD_GAIT_PHASE, CROWD_TYPE_F32, &First.GaitPhase, sizeof First},
        {CROWD_FIELD_STRIDE, CROWD_TYPE_F32, &First.Stride, sizeof First},
        {CROWD_FIELD_TURN_RATE, CROWD_TYPE_F32, &First.TurnRate, sizeof First},
        {CROWD_FIELD_HEAD_TURN, CROWD_TYPE_F32, &First.HeadTurn, sizeof First},
        {CROWD_FIELD_CLIP, CROWD_TYPE_U8, &First.Clip, sizeof First},
        {CROWD_FIELD_CLIP_TIME, CROWD_TYPE_F32, &First.ClipTime, sizeof First},
        {CROWD_FIELD_CLIP_LENGTH, CROWD_TYPE_F32, &First.ClipLength, sizeof First},
        {CROWD_FIELD_DETAIL, CROWD_TYPE_U8, &First.Detail, sizeof First}};
    if (!Succeeded(crowd_query(Crowd, nullptr, Columns, UE_ARRAY_COUNT(Columns), Count, nullptr)))
        return;
    for (const FRow& Row : Rows) {
        FCrowdSimAgent& Agent = Agents.AddDefaulted_GetRef();
        Agent.Id = static_cast<int64>(Row.Id);
        Agent.Location = Space.ToUnreal(Row.Position);
        Agent.Rotation = FRotator(0, FCrowdSimSpace::ToYaw(Row.Heading), 0);
        const crowd_vec2* Carried = Host->Crossings.VelocityOf(Row.Id);
        Agent.Velocity = FCrowdSimSpace::VelocityToUnreal(Carried ? *Carried : Row.Velocity);
        Agent.Role = static_cast<ECrowdSimRole>(Row.Role);
        Agent.Emotion = static_cast<ECrowdSimEmotion>(Row.Emotion);
        Agent.Activity = Row.Activity;
        Agent.Health = static_cast<ECrowdSimHealth>(Row.Health);
        Agent.Cue = static_cast<ECrowdSimCue>(Row.Cue);
        Agent.Posture = static_cast<ECrowdSimPosture>(Row.Posture);
        Agent.Pressure = Row.Pressure;
        Agent.Gait = static_cast<ECrowdApiGait>(Row.Gait);
        Agent.GaitPhase = Row.GaitPhase;
        Agent.Stride = static_cast<float>(FCrowdSimSpace::ToUnits(Row.Stride));
        Agent.TurnRate = static_cast<float>(FCrowdSimSpace::ToYaw(Row.TurnRate));
        Agent.HeadYaw = static_cast<float>(FCrowdSimSpace::ToYaw(Row.HeadTurn));
        Agent.Clip = Row.Clip;
        Agent.ClipTime = Row.ClipTime;
        Agent.ClipLength = Row.ClipLength;
        Agent.Detail = static_cast<ECrowdApiDetail>(Row.Detail);
    }
}

void UCrowdSimSubsystem::BroadcastEvents()
{
    // One at a time, since a handler may stop or replace the crowd, or cause more events.
    const int32 ThisRun = Run;
    for (int32 Next = 0; Run == ThisRun;) {
        crowd_event Raw;
        uint32_t Count = 0;
        if (Next < Overflowed.Num()) {
            Raw = Overflowed[Next++];
        } else if (!Succeeded(crowd_poll_events(Crowd, &Raw, sizeof Raw, 1, &Count)) || !Count) {
            Overflowed.Reset();
            return;
        }
        Broadcast(Raw);
    }
}

void UCrowdSimSubsystem::Broadcast(const crowd_event& Raw)
{
    FCrowdSimEvent Event;
    Event.Kind = static_cast<ECrowdSimEventKind>(Raw.kind);
    Event.Value = static_cast<int32>(Raw.value);
    Event.Agent = static_cast<int64>(Raw.agent);
    Event.Other = static_cast<int64>(Raw.other);
    Event.Weapon = static_cast<int64>(Raw.nlw);
    Event.Location = Space.ToUnreal(Raw.position);
    Event.Amount = Raw.amount;
    Event.Target = Space.ToUnreal(Raw.target);
    OnEvent.Broadcast(Event);
    if (Raw.kind == CROWD_EVENT_SHOUT)
        OnShout.Broadcast(Event);
    else if (Raw.kind == CROWD_EVENT_THROW)
        OnThrow.Broadcast(Event);
    else if (Raw.kind == CROWD_EVENT_EMOTION)
        OnEmotionChanged.Broadcast(Event);
    else if (Raw.kind == CROWD_EVENT_NLW_HIT)
        OnWeaponHit.Broadcast(Event);
}

// The subsystem's calls on people and weapons.
#include "CrowdSimHost.h"
#include "CrowdSimSubsystem.h"

static crowd_agent_def CrowdSimAgentDef(const FCrowdSimPerson& Person)
{
    crowd_agent_def Def = crowd_agent_def_default();
    Def.role = static_cast<uint32_t>(Person.Role);
    Def.group = static_cast<uint32_t>(Person.Group);
    Def.radius = Person.Radius > 0 ? FCrowdSimSpace::ToMetres(Person.Radius) : CROWD_AUTO;
    Def.resolve = Person.Resolve < 0 ? CROWD_AUTO : Person.Resolve;
    Def.arousal = Person.Arousal < 0 ? CROWD_AUTO : Person.Arousal;
    Def.armed = Person.bArmed ? 1 : 0;
    Def.leadership = Person.Leadership;
    Def.stance = static_cast<uint32_t>(Person.Stance);
    Def.unit = static_cast<uint32_t>(Person.Unit);
    Def.hostile = Person.bHostile ? 1 : 0;
    Def.mobility = static_cast<uint32_t>(Person.Mobility);
    return Def;
}

TArray<int64> UCrowdSimSubsystem::SpawnAgents(const FCrowdSimPerson& Person,
                                              const TArray<FVector>& Locations, double Yaw)
{
    crowd_world_info Info = {};
    Info.size = sizeof Info;
    if (Locations.Num() == 0 || !EnsureStarted() || !Succeeded(crowd_get_info(Crowd, &Info)))
        return {};
    const uint32_t Count = static_cast<uint32_t>(Locations.Num());
    if (Info.agents + Count > Info.max_agents &&
        !Succeeded(crowd_world_reserve(Crowd, Info.agents * 3 / 2 + Count)))
        return {};
    const FTCHARToUTF8 Tree(*Person.Tree);
    crowd_agent_def Def = CrowdSimAgentDef(Person);
    Def.tree = Person.Tree.IsEmpty() ? nullptr : Tree.Get();
    Def.heading = FCrowdSimSpace::ToHeading(Yaw);
    TArray<crowd_agent_def> Defs;
    for (const FVector& Location : Locations) {
        Def.position = Space.ToCrowd(Host->OnGround(Location));
        Defs.Add(Def);
    }
    TArray<crowd_agent_id> Spawned;
    Spawned.AddUninitialized(Locations.Num());
    TArray<int64> Ids;
    if (Succeeded(crowd_spawn_agents(Crowd, Defs.GetData(), Count, Spawned.GetData()))) {
        for (const crowd_agent_id Id : Spawned)
            Ids.Add(static_cast<int64>(Id));
    }
    return Ids;
}

TArray<FVector> UCrowdSimSubsystem::Scatter(FVector Centre, double Radius, int32 Count)
{
    constexpr float BodyRadius = 0.25F;
    if (Count <= 0 || !EnsureStarted())
        return {};
    crowd_area_def Circle = crowd_area_def_default();
    Circle.centre = Space.ToGround(Centre);
    Circle.radius = FCrowdSimSpace::ToMetres(Radius);
    crowd_area_id Area = 0;
    if (!Succeeded(crowd_add_area(Crowd, &Circle, &Area)))
        return {};
    TArray<crowd_vec3> Places;
    Places.AddUninitialized(Count);
    TArray<FVector> Locations;
    if (Succeeded(crowd_scatter(Crowd, Area, BodyRadius, static_cast<uint32_t>(Count),
                                Places.GetData()))) {
        for (const crowd_vec3& Place : Places)
            Locations.Add(Space.ToUnreal({Place.x, Place.y, Space.ToCrowd(Centre).z}));
    }
    Succeeded(crowd_remove_area(Crowd, Area));
    return Locations;
}

void UCrowdSimSubsystem::RemoveAgents(const TArray<int64>& Ids)
{
    for (const int64 Id : Ids) {
        if (Crowd)
            Succeeded(crowd_remove_agent(Crowd, static_cast<crowd_agent_id>(Id)));
    }
}

static crowd_filter CrowdSimOnly(const crowd_agent_id& Agent)
{
    crowd_filter Filter = crowd_filter_default();
    Filter.ids = &Agent;
    Filter.id_count = 1;
    return Filter;
}

void UCrowdSimSubsystem::SetGoal(const TArray<int64>& Ids, FVector Goal)
{
    crowd_vec3 Value = Space.ToCrowd(Crowd ? Host->OnGround(Goal) : Goal);
    for (const int64 Id : Ids)
        Write(Id, {CROWD_FIELD_GOAL, CROWD_TYPE_VEC3, &Value, 0});
}

void UCrowdSimSubsystem::SetStance(const TArray<int64>& Ids, ECrowdSimStance Stance)
{
    for (const int64 Id : Ids)
        Write(Id, {CROWD_FIELD_STANCE, CROWD_TYPE_U8, &Stance, 0});
}

void UCrowdSimSubsystem::Push(const TArray<int64>& Ids, FVector Impulse)
{
    const crowd_vec2 Blow = FCrowdSimSpace().ToGround(Impulse);
    for (const int64 Id : Ids) {
        const crowd_agent_id Agent = static_cast<crowd_agent_id>(Id);
        const crowd_filter Filter = CrowdSimOnly(Agent);
        if (Crowd)
            Succeeded(crowd_push(Crowd, &Filter, &Blow));
    }
}

void UCrowdSimSubsystem::ReportIncident(ECrowdSimIncident Kind, FVector Location,
                                        ECrowdSimMagnitude Size, double LethalRadius)
{
    crowd_incident_def Def = crowd_incident_def_default();
    Def.kind = static_cast<uint32_t>(Kind);
    Def.magnitude = static_cast<uint32_t>(Size);
    Def.position = Space.ToCrowd(Location);
    Def.lethal_radius = FCrowdSimSpace::ToMetres(LethalRadius);
    if (Crowd)
        Succeeded(crowd_report_incident(Crowd, &Def));
}

void UCrowdSimSubsystem::RaiseStimulus(const FString& Name, FVector Location, float Strength)
{
    crowd_stimulus_def Def = crowd_stimulus_def_default();
    Def.position = Space.ToCrowd(Location);
    Def.strength = Strength;
    if (Crowd &&
        Succeeded(crowd_lookup(Crowd, CROWD_NAMES_STIMULUS, TCHAR_TO_UTF8(*Name), &Def.stimulus)))
        Succeeded(crowd_raise_stimulus(Crowd, &Def));
}

void UCrowdSimSubsystem::ReportHit(int64 Id, ECrowdSimMagnitude Size)
{
    if (Crowd)
        Succeeded(
            crowd_report_hit(Crowd, static_cast<crowd_agent_id>(Id), static_cast<uint32_t>(Size)));
}

void UCrowdSimSubsystem::SetAtmosphere(ECrowdSimAtmosphere Atmosphere)
{
    if (EnsureStarted())
        Succeeded(crowd_set_atmosphere(Crowd, static_cast<uint32_t>(Atmosphere)));
}

bool UCrowdSimSubsystem::MoveAgent(int64 Id, FVector Location, double Yaw)
{
    crowd_vec3 Position = Space.ToCrowd(Location);
    float Heading = FCrowdSimSpace::ToHeading(Yaw);
    return Write(Id, {CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, &Position, 0}) &&
           Write(Id, {CROWD_FIELD_HEADING, CROWD_TYPE_F32, &Heading, 0});
}

bool UCrowdSimSubsystem::FinishAction(int64 Id, int32 Action, bool bSucceeded)
{
    return Crowd &&
           Succeeded(crowd_finish_action(Crowd, static_cast<crowd_agent_id>(Id),
                                         static_cast<uint32_t>(Action), bSucceeded ? 1 : 0));
}

int64 UCrowdSimSubsystem::DeployWeapon(const FString& Preset, FVector Location, FVector Target,
                                       double Radius, float Duration)
{
    return DeployWeaponWithHeight(Preset, Location, Target, Radius, 0, Duration);
}

int64 UCrowdSimSubsystem::DeployWeaponWithHeight(const FString& Preset, FVector Location,
                                                 FVector Target, double Radius, double Height,
                                                 float Duration)
{
    crowd_nlw_def Def = crowd_nlw_def_default();
    if (!EnsureStarted() || !Succeeded(crowd_nlw_preset(Crowd, TCHAR_TO_UTF8(*Preset), &Def)))
        return 0;
    Def.position = Space.ToCrowd(Location);
    Def.target = Space.ToCrowd(Target);
    Def.radius = Radius > 0 ? FCrowdSimSpace::ToMetres(Radius) : Def.radius;
    Def.height = Height > 0 ? FCrowdSimSpace::ToMetres(Height) : Def.height;
    Def.duration = Duration > 0 ? Duration : Def.duration;
    crowd_nlw_id Id = 0;
    return Succeeded(crowd_deploy_nlw(Crowd, &Def, &Id)) ? static_cast<int64>(Id) : 0;
}

bool UCrowdSimSubsystem::AimWeapon(int64 Weapon, FVector Location, FVector Target)
{
    const crowd_vec3 From = Space.ToCrowd(Location), To = Space.ToCrowd(Target);
    return Crowd && Succeeded(crowd_aim_nlw(Crowd, static_cast<crowd_nlw_id>(Weapon), &From, &To));
}

void UCrowdSimSubsystem::StopWeapon(int64 Weapon)
{
    if (Crowd)
        Succeeded(crowd_stop_nlw(Crowd, static_cast<crowd_nlw_id>(Weapon)));
}

bool UCrowdSimSubsystem::Read(int64 Id, crowd_column Column)
{
    const crowd_agent_id Agent = static_cast<crowd_agent_id>(Id);
    const crowd_filter Filter = CrowdSimOnly(Agent);
    return Crowd && Succeeded(crowd_query(Crowd, &Filter, &Column, 1, 1, nullptr));
}

bool UCrowdSimSubsystem::Write(int64 Id, crowd_column Column)
{
    const crowd_agent_id Agent = static_cast<crowd_agent_id>(Id);
    const crowd_filter Filter = CrowdSimOnly(Agent);
    return Crowd && Succeeded(crowd_write(Crowd, &Filter, &Column, 1, 1));
}

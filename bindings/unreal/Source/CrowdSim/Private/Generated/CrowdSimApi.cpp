// Written by `make bindings`. Do not edit.
#include "Generated/CrowdSimApi.h"

#include "CrowdSimSubsystem.h"
#include "Generated/CrowdSimConversions.h"

bool UCrowdSimApi::SpawnAgent(UCrowdSimSubsystem* Sim, const FCrowdApiAgentDef& Def, int64& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_agent_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint64_t RawId = {};
    if (!Sim->Succeeded(crowd_spawn_agent(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::SpawnAgents(UCrowdSimSubsystem* Sim, const TArray<FCrowdApiAgentDef>& Defs, TArray<int64>& Ids)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const crowd_agent_def* RawDefs = nullptr;
    const uint32_t DefsCount = PutAll(Keep, Defs, RawDefs);
    std::vector<uint64_t> RawIds(Affordable(DefsCount));
    if (!Sim->Succeeded(crowd_spawn_agents(Sim->GetCrowd(), RawDefs, DefsCount, RawIds.data())))
        return false;
    TakeAll(Keep, RawIds.data(), RawIds.size(), Ids);
    return true;
}

bool UCrowdSimApi::RemoveAgent(UCrowdSimSubsystem* Sim, int64 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_agent(Sim->GetCrowd(), static_cast<uint64_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::RemoveAgents(UCrowdSimSubsystem* Sim, const TArray<int64>& Ids)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const uint64_t* RawIds = nullptr;
    const uint32_t IdsCount = PutAll(Keep, Ids, RawIds);
    if (!Sim->Succeeded(crowd_remove_agents(Sim->GetCrowd(), RawIds, IdsCount)))
        return false;
    return true;
}

bool UCrowdSimApi::Push(UCrowdSimSubsystem* Sim, const FCrowdApiFilter& Filter, const FVector2D& Impulse)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_filter RawFilter = {};
    Put(Keep, Filter, RawFilter);
    crowd_vec2 RawImpulse = {};
    Put(Keep, Impulse, RawImpulse);
    if (!Sim->Succeeded(crowd_push(Sim->GetCrowd(), &RawFilter, &RawImpulse)))
        return false;
    return true;
}

int32 UCrowdSimApi::FieldCount(UCrowdSimSubsystem* Sim)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    int32 Result = {};
    Take(Keep, crowd_field_count(Sim->GetCrowd()), Result);
    return Result;
}

bool UCrowdSimApi::GetField(UCrowdSimSubsystem* Sim, int32 Index, FCrowdApiFieldInfo& Info)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_field_info RawInfo = {};
    Put(Keep, FCrowdApiFieldInfo(), RawInfo);
    if (!Sim->Succeeded(crowd_get_field(Sim->GetCrowd(), static_cast<uint32_t>(Index), &RawInfo)))
        return false;
    Take(Keep, RawInfo, Info);
    return true;
}

bool UCrowdSimApi::Listen(UCrowdSimSubsystem* Sim, const FCrowdApiFilter& Filter, ECrowdApiVoice Voice, FCrowdApiSound& Sound)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_filter RawFilter = {};
    Put(Keep, Filter, RawFilter);
    crowd_sound RawSound = {};
    Put(Keep, FCrowdApiSound(), RawSound);
    if (!Sim->Succeeded(crowd_listen(Sim->GetCrowd(), &RawFilter, static_cast<uint32_t>(Voice), &RawSound)))
        return false;
    Take(Keep, RawSound, Sound);
    return true;
}

bool UCrowdSimApi::WorldReserve(UCrowdSimSubsystem* Sim, int32 MaxAgents)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_world_reserve(Sim->GetCrowd(), static_cast<uint32_t>(MaxAgents))))
        return false;
    return true;
}

bool UCrowdSimApi::ChangeModel(UCrowdSimSubsystem* Sim, const FString& Overrides)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const char* RawOverrides = {};
    Put(Keep, Overrides, RawOverrides);
    if (!Sim->Succeeded(crowd_change_model(Sim->GetCrowd(), RawOverrides)))
        return false;
    return true;
}

bool UCrowdSimApi::Branch(UCrowdSimSubsystem* Sim, int64 Seed)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_branch(Sim->GetCrowd(), static_cast<uint64_t>(Seed))))
        return false;
    return true;
}

bool UCrowdSimApi::GetInfo(UCrowdSimSubsystem* Sim, FCrowdApiWorldInfo& Info)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_world_info RawInfo = {};
    Put(Keep, FCrowdApiWorldInfo(), RawInfo);
    if (!Sim->Succeeded(crowd_get_info(Sim->GetCrowd(), &RawInfo)))
        return false;
    Take(Keep, RawInfo, Info);
    return true;
}

bool UCrowdSimApi::StateHash(UCrowdSimSubsystem* Sim, int64& Hash)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    uint64_t RawHash = {};
    if (!Sim->Succeeded(crowd_state_hash(Sim->GetCrowd(), &RawHash)))
        return false;
    Take(Keep, RawHash, Hash);
    return true;
}

bool UCrowdSimApi::GetOutcome(UCrowdSimSubsystem* Sim, int32 Outcome, double& Value)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    double RawValue = {};
    if (!Sim->Succeeded(crowd_get_outcome(Sim->GetCrowd(), static_cast<uint32_t>(Outcome), &RawValue)))
        return false;
    Take(Keep, RawValue, Value);
    return true;
}

bool UCrowdSimApi::SpawnCast(UCrowdSimSubsystem* Sim, const TArray<FVector>& Route, const TArray<FCrowdApiAgentDef>& Defs, TArray<int64>& Ids)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const crowd_vec3* RawRoute = nullptr;
    const uint32_t RouteCount = PutAll(Keep, Route, RawRoute);
    const crowd_agent_def* RawDefs = nullptr;
    const uint32_t DefsCount = PutAll(Keep, Defs, RawDefs);
    std::vector<uint64_t> RawIds(Affordable(DefsCount));
    if (!Sim->Succeeded(crowd_spawn_cast(Sim->GetCrowd(), RawRoute, RouteCount, RawDefs, DefsCount, RawIds.data())))
        return false;
    TakeAll(Keep, RawIds.data(), RawIds.size(), Ids);
    return true;
}

bool UCrowdSimApi::SetAtmosphere(UCrowdSimSubsystem* Sim, ECrowdApiAtmosphere Atmosphere)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_set_atmosphere(Sim->GetCrowd(), static_cast<uint32_t>(Atmosphere))))
        return false;
    return true;
}

bool UCrowdSimApi::GetAtmosphere(UCrowdSimSubsystem* Sim, ECrowdApiAtmosphere& Atmosphere)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    uint32_t RawAtmosphere = {};
    if (!Sim->Succeeded(crowd_get_atmosphere(Sim->GetCrowd(), &RawAtmosphere)))
        return false;
    Take(Keep, RawAtmosphere, Atmosphere);
    return true;
}

bool UCrowdSimApi::ReportIncident(UCrowdSimSubsystem* Sim, const FCrowdApiIncidentDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_incident_def RawDef = {};
    Put(Keep, Def, RawDef);
    if (!Sim->Succeeded(crowd_report_incident(Sim->GetCrowd(), &RawDef)))
        return false;
    return true;
}

bool UCrowdSimApi::ReportHit(UCrowdSimSubsystem* Sim, int64 Id, ECrowdApiMagnitude Magnitude)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_report_hit(Sim->GetCrowd(), static_cast<uint64_t>(Id), static_cast<uint32_t>(Magnitude))))
        return false;
    return true;
}

bool UCrowdSimApi::ReportCollision(UCrowdSimSubsystem* Sim, int64 Id, float Speed)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_report_collision(Sim->GetCrowd(), static_cast<uint64_t>(Id), static_cast<float>(Speed))))
        return false;
    return true;
}

bool UCrowdSimApi::GiveOrder(UCrowdSimSubsystem* Sim, const FCrowdApiFilter& Filter, const FCrowdApiOrderDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_filter RawFilter = {};
    Put(Keep, Filter, RawFilter);
    crowd_order_def RawDef = {};
    Put(Keep, Def, RawDef);
    if (!Sim->Succeeded(crowd_give_order(Sim->GetCrowd(), &RawFilter, &RawDef)))
        return false;
    return true;
}

bool UCrowdSimApi::AddCounter(UCrowdSimSubsystem* Sim, const FCrowdApiCounterDef& Def, int32& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_counter_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint32_t RawId = {};
    if (!Sim->Succeeded(crowd_add_counter(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::RemoveCounter(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_counter(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::ListCounts(UCrowdSimSubsystem* Sim, TArray<FCrowdApiCount>& Counts)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = crowd_count;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Counts, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_counts(Sim->GetCrowd(), Items, sizeof *Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::ListExits(UCrowdSimSubsystem* Sim, TArray<FCrowdApiCount>& Counts)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = crowd_count;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Counts, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_exits(Sim->GetCrowd(), Items, sizeof *Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::NameArea(UCrowdSimSubsystem* Sim, int32 Id, const FString& Name)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const char* RawName = {};
    Put(Keep, Name, RawName);
    if (!Sim->Succeeded(crowd_name_area(Sim->GetCrowd(), static_cast<uint32_t>(Id), RawName)))
        return false;
    return true;
}

bool UCrowdSimApi::GetClearance(UCrowdSimSubsystem* Sim, FCrowdApiClearance& Clearance)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_clearance RawClearance = {};
    Put(Keep, FCrowdApiClearance(), RawClearance);
    if (!Sim->Succeeded(crowd_get_clearance(Sim->GetCrowd(), &RawClearance)))
        return false;
    Take(Keep, RawClearance, Clearance);
    return true;
}

bool UCrowdSimApi::ListDebugLines(UCrowdSimSubsystem* Sim, ECrowdApiSketch Sketch, const FCrowdApiFilter& Filter, TArray<FCrowdApiDebugLine>& Lines)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_filter RawFilter = {};
    Put(Keep, Filter, RawFilter);
    using FItem = crowd_debug_line;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Lines, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_debug_lines(Sim->GetCrowd(), static_cast<uint32_t>(Sketch), &RawFilter, Items, sizeof *Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::GetEventInfo(UCrowdSimSubsystem* Sim, int32 Kind, FCrowdApiEventInfo& Info)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_event_info RawInfo = {};
    Put(Keep, FCrowdApiEventInfo(), RawInfo);
    if (!Sim->Succeeded(crowd_get_event_info(Sim->GetCrowd(), static_cast<uint32_t>(Kind), &RawInfo)))
        return false;
    Take(Keep, RawInfo, Info);
    return true;
}

bool UCrowdSimApi::AddItinerary(UCrowdSimSubsystem* Sim, const FCrowdApiItineraryDef& Def, int32& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_itinerary_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint32_t RawId = {};
    if (!Sim->Succeeded(crowd_add_itinerary(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::RemoveItinerary(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_itinerary(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::AddSource(UCrowdSimSubsystem* Sim, const FCrowdApiSourceDef& Def, int32& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_source_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint32_t RawId = {};
    if (!Sim->Succeeded(crowd_add_source(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::RemoveSource(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_source(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::AddFlowCap(UCrowdSimSubsystem* Sim, const FCrowdApiFlowCapDef& Def, int32& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_flow_cap_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint32_t RawId = {};
    if (!Sim->Succeeded(crowd_add_flow_cap(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::RemoveFlowCap(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_flow_cap(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::AddQueue(UCrowdSimSubsystem* Sim, const FCrowdApiQueueDef& Def, int32& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_queue_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint32_t RawId = {};
    if (!Sim->Succeeded(crowd_add_queue(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::RemoveQueue(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_queue(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::AddSign(UCrowdSimSubsystem* Sim, const FCrowdApiSignDef& Def, int32& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_sign_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint32_t RawId = {};
    if (!Sim->Succeeded(crowd_add_sign(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::RemoveSign(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_sign(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::AddCompound(UCrowdSimSubsystem* Sim, const FCrowdApiCompoundDef& Def, int32& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_compound_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint32_t RawId = {};
    if (!Sim->Succeeded(crowd_add_compound(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::RemoveCompound(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_compound(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::ListCompounds(UCrowdSimSubsystem* Sim, TArray<int32>& Ids)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = uint32_t;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Ids, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_compounds(Sim->GetCrowd(), Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::GetCompound(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiCompoundDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_compound_def RawDef = {};
    Put(Keep, FCrowdApiCompoundDef(), RawDef);
    if (!Sim->Succeeded(crowd_get_compound(Sim->GetCrowd(), static_cast<uint32_t>(Id), &RawDef)))
        return false;
    Take(Keep, RawDef, Def);
    return true;
}

bool UCrowdSimApi::AddSquad(UCrowdSimSubsystem* Sim, const FCrowdApiSquadDef& Def, int32& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_squad_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint32_t RawId = {};
    if (!Sim->Succeeded(crowd_add_squad(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::CommandSquad(UCrowdSimSubsystem* Sim, int32 Id, const FCrowdApiSquadDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_squad_def RawDef = {};
    Put(Keep, Def, RawDef);
    if (!Sim->Succeeded(crowd_command_squad(Sim->GetCrowd(), static_cast<uint32_t>(Id), &RawDef)))
        return false;
    return true;
}

bool UCrowdSimApi::RemoveSquad(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_squad(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::ListSquads(UCrowdSimSubsystem* Sim, TArray<int32>& Ids)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = uint32_t;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Ids, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_squads(Sim->GetCrowd(), Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::GetSquad(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiSquadInfo& Info)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_squad_info RawInfo = {};
    Put(Keep, FCrowdApiSquadInfo(), RawInfo);
    if (!Sim->Succeeded(crowd_get_squad(Sim->GetCrowd(), static_cast<uint32_t>(Id), &RawInfo)))
        return false;
    Take(Keep, RawInfo, Info);
    return true;
}

bool UCrowdSimApi::Announce(UCrowdSimSubsystem* Sim, const FCrowdApiAnnouncementDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_announcement_def RawDef = {};
    Put(Keep, Def, RawDef);
    if (!Sim->Succeeded(crowd_announce(Sim->GetCrowd(), &RawDef)))
        return false;
    return true;
}

bool UCrowdSimApi::AddArea(UCrowdSimSubsystem* Sim, const FCrowdApiAreaDef& Def, int32& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_area_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint32_t RawId = {};
    if (!Sim->Succeeded(crowd_add_area(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::FromLonlat(UCrowdSimSubsystem* Sim, double Longitude, double Latitude, FVector2D& Position)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_vec2 RawPosition = {};
    if (!Sim->Succeeded(crowd_from_lonlat(Sim->GetCrowd(), static_cast<double>(Longitude), static_cast<double>(Latitude), &RawPosition)))
        return false;
    Take(Keep, RawPosition, Position);
    return true;
}

bool UCrowdSimApi::RemoveArea(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_area(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::GetArea(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiAreaDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_area_def RawDef = {};
    Put(Keep, FCrowdApiAreaDef(), RawDef);
    if (!Sim->Succeeded(crowd_get_area(Sim->GetCrowd(), static_cast<uint32_t>(Id), &RawDef)))
        return false;
    Take(Keep, RawDef, Def);
    return true;
}

bool UCrowdSimApi::Scatter(UCrowdSimSubsystem* Sim, int32 Area, float Radius, int32 Count, TArray<FVector>& Positions)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    std::vector<crowd_vec3> RawPositions(Affordable(static_cast<uint32_t>(Count)));
    if (!Sim->Succeeded(crowd_scatter(Sim->GetCrowd(), static_cast<uint32_t>(Area), static_cast<float>(Radius), static_cast<uint32_t>(Count), RawPositions.data())))
        return false;
    TakeAll(Keep, RawPositions.data(), RawPositions.size(), Positions);
    return true;
}

bool UCrowdSimApi::SetWalkable(UCrowdSimSubsystem* Sim, int32 Area)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_set_walkable(Sim->GetCrowd(), static_cast<uint32_t>(Area))))
        return false;
    return true;
}

bool UCrowdSimApi::GetWalkable(UCrowdSimSubsystem* Sim, int32& Area)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    uint32_t RawArea = {};
    if (!Sim->Succeeded(crowd_get_walkable(Sim->GetCrowd(), &RawArea)))
        return false;
    Take(Keep, RawArea, Area);
    return true;
}

bool UCrowdSimApi::AddObstacles(UCrowdSimSubsystem* Sim, const TArray<FCrowdApiObstacleDef>& Defs, TArray<int32>& Ids)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const crowd_obstacle_def* RawDefs = nullptr;
    const uint32_t DefsCount = PutAll(Keep, Defs, RawDefs);
    std::vector<uint32_t> RawIds(Affordable(DefsCount));
    if (!Sim->Succeeded(crowd_add_obstacles(Sim->GetCrowd(), RawDefs, DefsCount, RawIds.data())))
        return false;
    TakeAll(Keep, RawIds.data(), RawIds.size(), Ids);
    return true;
}

bool UCrowdSimApi::RemoveObstacle(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_obstacle(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::SetDoor(UCrowdSimSubsystem* Sim, int32 Id, int32 IsOpen)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_set_door(Sim->GetCrowd(), static_cast<uint32_t>(Id), static_cast<uint32_t>(IsOpen))))
        return false;
    return true;
}

bool UCrowdSimApi::ListObstacles(UCrowdSimSubsystem* Sim, TArray<int32>& Ids)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = uint32_t;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Ids, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_obstacles(Sim->GetCrowd(), Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::GetObstacle(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiObstacleDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_obstacle_def RawDef = {};
    Put(Keep, FCrowdApiObstacleDef(), RawDef);
    if (!Sim->Succeeded(crowd_get_obstacle(Sim->GetCrowd(), static_cast<uint32_t>(Id), &RawDef)))
        return false;
    Take(Keep, RawDef, Def);
    return true;
}

bool UCrowdSimApi::SetGround(UCrowdSimSubsystem* Sim, const FCrowdApiGroundDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_ground_def RawDef = {};
    Put(Keep, Def, RawDef);
    if (!Sim->Succeeded(crowd_set_ground(Sim->GetCrowd(), &RawDef)))
        return false;
    return true;
}

bool UCrowdSimApi::GetGround(UCrowdSimSubsystem* Sim, FCrowdApiGroundDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_ground_def RawDef = {};
    Put(Keep, FCrowdApiGroundDef(), RawDef);
    if (!Sim->Succeeded(crowd_get_ground(Sim->GetCrowd(), &RawDef)))
        return false;
    Take(Keep, RawDef, Def);
    return true;
}

bool UCrowdSimApi::FindPath(UCrowdSimSubsystem* Sim, const FVector& From, const FVector& To, float Radius, TArray<FVector>& Points)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_vec3 RawFrom = {};
    Put(Keep, From, RawFrom);
    crowd_vec3 RawTo = {};
    Put(Keep, To, RawTo);
    using FItem = crowd_vec3;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Points, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_find_path(Sim->GetCrowd(), &RawFrom, &RawTo, static_cast<float>(Radius), Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::NearestGround(UCrowdSimSubsystem* Sim, const FVector& Point, float Radius, float Range, FVector& Nearest)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_vec3 RawPoint = {};
    Put(Keep, Point, RawPoint);
    crowd_vec3 RawNearest = {};
    if (!Sim->Succeeded(crowd_nearest_ground(Sim->GetCrowd(), &RawPoint, static_cast<float>(Radius), static_cast<float>(Range), &RawNearest)))
        return false;
    Take(Keep, RawNearest, Nearest);
    return true;
}

bool UCrowdSimApi::RandomGround(UCrowdSimSubsystem* Sim, int32 Area, float Radius, int64 Seed, FVector& Point)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_vec3 RawPoint = {};
    if (!Sim->Succeeded(crowd_random_ground(Sim->GetCrowd(), static_cast<uint32_t>(Area), static_cast<float>(Radius), static_cast<uint64_t>(Seed), &RawPoint)))
        return false;
    Take(Keep, RawPoint, Point);
    return true;
}

bool UCrowdSimApi::CastRay(UCrowdSimSubsystem* Sim, const FVector& From, const FVector& To, float Radius, FVector& End, int32& IsStopped)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_vec3 RawFrom = {};
    Put(Keep, From, RawFrom);
    crowd_vec3 RawTo = {};
    Put(Keep, To, RawTo);
    crowd_vec3 RawEnd = {};
    uint32_t RawIsStopped = {};
    if (!Sim->Succeeded(crowd_cast_ray(Sim->GetCrowd(), &RawFrom, &RawTo, static_cast<float>(Radius), &RawEnd, &RawIsStopped)))
        return false;
    Take(Keep, RawEnd, End);
    Take(Keep, RawIsStopped, IsStopped);
    return true;
}

bool UCrowdSimApi::GetRoute(UCrowdSimSubsystem* Sim, int64 Agent, TArray<FVector>& Points)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = crowd_vec3;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Points, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_get_route(Sim->GetCrowd(), static_cast<uint64_t>(Agent), Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::Explain(UCrowdSimSubsystem* Sim, int64 Id, FCrowdApiExplanation& Explanation)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_explanation RawExplanation = {};
    Put(Keep, FCrowdApiExplanation(), RawExplanation);
    if (!Sim->Succeeded(crowd_explain(Sim->GetCrowd(), static_cast<uint64_t>(Id), &RawExplanation)))
        return false;
    Take(Keep, RawExplanation, Explanation);
    return true;
}

bool UCrowdSimApi::FinishAction(UCrowdSimSubsystem* Sim, int64 Id, int32 Action, int32 Succeeded)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_finish_action(Sim->GetCrowd(), static_cast<uint64_t>(Id), static_cast<uint32_t>(Action), static_cast<uint32_t>(Succeeded))))
        return false;
    return true;
}

bool UCrowdSimApi::RaiseStimulus(UCrowdSimSubsystem* Sim, const FCrowdApiStimulusDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_stimulus_def RawDef = {};
    Put(Keep, Def, RawDef);
    if (!Sim->Succeeded(crowd_raise_stimulus(Sim->GetCrowd(), &RawDef)))
        return false;
    return true;
}

bool UCrowdSimApi::GetModel(UCrowdSimSubsystem* Sim, FString& Buffer)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = char;
    using FCount = size_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Buffer, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_get_model(Sim->GetCrowd(), Items, Capacity, Count);
    })))
        return false;
    return true;
}

FString UCrowdSimApi::Name(UCrowdSimSubsystem* Sim, ECrowdApiNames Names, int32 Value)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    FString Result = {};
    Take(Keep, crowd_name(Sim->GetCrowd(), static_cast<uint32_t>(Names), static_cast<uint32_t>(Value)), Result);
    return Result;
}

bool UCrowdSimApi::Lookup(UCrowdSimSubsystem* Sim, ECrowdApiNames Names, const FString& Name, int32& Value)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const char* RawName = {};
    Put(Keep, Name, RawName);
    uint32_t RawValue = {};
    if (!Sim->Succeeded(crowd_lookup(Sim->GetCrowd(), static_cast<uint32_t>(Names), RawName, &RawValue)))
        return false;
    Take(Keep, RawValue, Value);
    return true;
}

bool UCrowdSimApi::NlwPreset(UCrowdSimSubsystem* Sim, const FString& Name, FCrowdApiNlwDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const char* RawName = {};
    Put(Keep, Name, RawName);
    crowd_nlw_def RawDef = {};
    Put(Keep, FCrowdApiNlwDef(), RawDef);
    if (!Sim->Succeeded(crowd_nlw_preset(Sim->GetCrowd(), RawName, &RawDef)))
        return false;
    Take(Keep, RawDef, Def);
    return true;
}

bool UCrowdSimApi::DeployNlw(UCrowdSimSubsystem* Sim, const FCrowdApiNlwDef& Def, int64& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_nlw_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint64_t RawId = {};
    if (!Sim->Succeeded(crowd_deploy_nlw(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::AimNlw(UCrowdSimSubsystem* Sim, int64 Id, const FVector& Position, const FVector& Target)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_vec3 RawPosition = {};
    Put(Keep, Position, RawPosition);
    crowd_vec3 RawTarget = {};
    Put(Keep, Target, RawTarget);
    if (!Sim->Succeeded(crowd_aim_nlw(Sim->GetCrowd(), static_cast<uint64_t>(Id), &RawPosition, &RawTarget)))
        return false;
    return true;
}

bool UCrowdSimApi::StopNlw(UCrowdSimSubsystem* Sim, int64 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_stop_nlw(Sim->GetCrowd(), static_cast<uint64_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::ListNlws(UCrowdSimSubsystem* Sim, TArray<int64>& Ids)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = uint64_t;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Ids, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_nlws(Sim->GetCrowd(), Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::GetNlw(UCrowdSimSubsystem* Sim, int64 Id, FCrowdApiNlwDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_nlw_def RawDef = {};
    Put(Keep, FCrowdApiNlwDef(), RawDef);
    if (!Sim->Succeeded(crowd_get_nlw(Sim->GetCrowd(), static_cast<uint64_t>(Id), &RawDef)))
        return false;
    Take(Keep, RawDef, Def);
    return true;
}

bool UCrowdSimApi::SetWind(UCrowdSimSubsystem* Sim, const FVector2D& Wind)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_vec2 RawWind = {};
    Put(Keep, Wind, RawWind);
    if (!Sim->Succeeded(crowd_set_wind(Sim->GetCrowd(), &RawWind)))
        return false;
    return true;
}

bool UCrowdSimApi::GetWind(UCrowdSimSubsystem* Sim, FVector2D& Wind)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_vec2 RawWind = {};
    if (!Sim->Succeeded(crowd_get_wind(Sim->GetCrowd(), &RawWind)))
        return false;
    Take(Keep, RawWind, Wind);
    return true;
}

bool UCrowdSimApi::ListMissiles(UCrowdSimSubsystem* Sim, TArray<FCrowdApiMissile>& Missiles)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = crowd_missile;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Missiles, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_missiles(Sim->GetCrowd(), Items, sizeof *Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::AddPlace(UCrowdSimSubsystem* Sim, const FCrowdApiPlaceDef& Def, int32& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_place_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint32_t RawId = {};
    if (!Sim->Succeeded(crowd_add_place(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::RemovePlace(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_place(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::ListPlaces(UCrowdSimSubsystem* Sim, TArray<int32>& Ids)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = uint32_t;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Ids, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_places(Sim->GetCrowd(), Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::GetPlace(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiPlaceDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_place_def RawDef = {};
    Put(Keep, FCrowdApiPlaceDef(), RawDef);
    if (!Sim->Succeeded(crowd_get_place(Sim->GetCrowd(), static_cast<uint32_t>(Id), &RawDef)))
        return false;
    Take(Keep, RawDef, Def);
    return true;
}

bool UCrowdSimApi::Provoke(UCrowdSimSubsystem* Sim, const FCrowdApiProvocationDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_provocation_def RawDef = {};
    Put(Keep, Def, RawDef);
    if (!Sim->Succeeded(crowd_provoke(Sim->GetCrowd(), &RawDef)))
        return false;
    return true;
}

FString UCrowdSimApi::ScenarioTitle(UCrowdSimSubsystem* Sim)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    FString Result = {};
    Take(Keep, crowd_scenario_title(Sim->GetCrowd()), Result);
    return Result;
}

bool UCrowdSimApi::EmitSignal(UCrowdSimSubsystem* Sim, const FCrowdApiSignalDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_signal_def RawDef = {};
    Put(Keep, Def, RawDef);
    if (!Sim->Succeeded(crowd_emit_signal(Sim->GetCrowd(), &RawDef)))
        return false;
    return true;
}

bool UCrowdSimApi::ListSignals(UCrowdSimSubsystem* Sim, TArray<FCrowdApiSignal>& Signals)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = crowd_signal;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Signals, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_signals(Sim->GetCrowd(), Items, sizeof *Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::ListLinks(UCrowdSimSubsystem* Sim, TArray<FCrowdApiLink>& Links)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = crowd_link;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Links, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_links(Sim->GetCrowd(), Items, sizeof *Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::FormBonds(UCrowdSimSubsystem* Sim)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_form_bonds(Sim->GetCrowd())))
        return false;
    return true;
}

bool UCrowdSimApi::SetBond(UCrowdSimSubsystem* Sim, int64 Listener, int32 Bond, const TArray<int64>& Senders)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const uint64_t* RawSenders = nullptr;
    const uint32_t SendersCount = PutAll(Keep, Senders, RawSenders);
    if (!Sim->Succeeded(crowd_set_bond(Sim->GetCrowd(), static_cast<uint64_t>(Listener), static_cast<uint32_t>(Bond), RawSenders, SendersCount)))
        return false;
    return true;
}

bool UCrowdSimApi::Save(UCrowdSimSubsystem* Sim, TArray<uint8>& Buffer)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = uint8;
    using FCount = size_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Buffer, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_save(Sim->GetCrowd(), Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::Restore(UCrowdSimSubsystem* Sim, const TArray<uint8>& Data)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const uint8* RawData = nullptr;
    const uint32_t DataCount = PutAll(Keep, Data, RawData);
    if (!Sim->Succeeded(crowd_restore(Sim->GetCrowd(), RawData, DataCount)))
        return false;
    return true;
}

bool UCrowdSimApi::SetRivals(UCrowdSimSubsystem* Sim, int32 Crowd, const TArray<int32>& Rivals)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const uint32_t* RawRivals = nullptr;
    const uint32_t RivalsCount = PutAll(Keep, Rivals, RawRivals);
    if (!Sim->Succeeded(crowd_set_rivals(Sim->GetCrowd(), static_cast<uint32_t>(Crowd), RawRivals, RivalsCount)))
        return false;
    return true;
}

bool UCrowdSimApi::ListRivals(UCrowdSimSubsystem* Sim, int32 Crowd, TArray<int32>& Rivals)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = uint32_t;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Rivals, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_rivals(Sim->GetCrowd(), static_cast<uint32_t>(Crowd), Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::SetViewers(UCrowdSimSubsystem* Sim, const TArray<FCrowdApiViewerDef>& Defs)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const crowd_viewer_def* RawDefs = nullptr;
    const uint32_t DefsCount = PutAll(Keep, Defs, RawDefs);
    if (!Sim->Succeeded(crowd_set_viewers(Sim->GetCrowd(), RawDefs, DefsCount)))
        return false;
    return true;
}

bool UCrowdSimApi::ListViewers(UCrowdSimSubsystem* Sim, TArray<FCrowdApiViewerDef>& Defs)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = crowd_viewer_def;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Defs, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_viewers(Sim->GetCrowd(), Items, sizeof *Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::AddZone(UCrowdSimSubsystem* Sim, const FCrowdApiZoneDef& Def, int32& Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_zone_def RawDef = {};
    Put(Keep, Def, RawDef);
    uint32_t RawId = {};
    if (!Sim->Succeeded(crowd_add_zone(Sim->GetCrowd(), &RawDef, &RawId)))
        return false;
    Take(Keep, RawId, Id);
    return true;
}

bool UCrowdSimApi::RemoveZone(UCrowdSimSubsystem* Sim, int32 Id)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    if (!Sim->Succeeded(crowd_remove_zone(Sim->GetCrowd(), static_cast<uint32_t>(Id))))
        return false;
    return true;
}

bool UCrowdSimApi::ListZones(UCrowdSimSubsystem* Sim, TArray<int32>& Ids)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    using FItem = uint32_t;
    using FCount = uint32_t;
    if (!Sim->Succeeded(ListAll<FItem, FCount>(Keep, Ids, [&](FItem* Items, FCount Capacity, FCount* Count) {
        return crowd_list_zones(Sim->GetCrowd(), Items, Capacity, Count);
    })))
        return false;
    return true;
}

bool UCrowdSimApi::GetZone(UCrowdSimSubsystem* Sim, int32 Id, FCrowdApiZoneDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_zone_def RawDef = {};
    Put(Keep, FCrowdApiZoneDef(), RawDef);
    if (!Sim->Succeeded(crowd_get_zone(Sim->GetCrowd(), static_cast<uint32_t>(Id), &RawDef)))
        return false;
    Take(Keep, RawDef, Def);
    return true;
}

bool UCrowdSimApi::SetRoads(UCrowdSimSubsystem* Sim, const TArray<FCrowdApiRoadDef>& Defs)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    const crowd_road_def* RawDefs = nullptr;
    const uint32_t DefsCount = PutAll(Keep, Defs, RawDefs);
    if (!Sim->Succeeded(crowd_set_roads(Sim->GetCrowd(), RawDefs, DefsCount)))
        return false;
    return true;
}

int32 UCrowdSimApi::RoadCount(UCrowdSimSubsystem* Sim)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    int32 Result = {};
    Take(Keep, crowd_road_count(Sim->GetCrowd()), Result);
    return Result;
}

bool UCrowdSimApi::GetRoad(UCrowdSimSubsystem* Sim, int32 Index, FCrowdApiRoadDef& Def)
{
    using namespace CrowdSimMarshal;
    if (!Sim || !Sim->EnsureStarted())
        return {};
    [[maybe_unused]] FKeep Keep;
    crowd_road_def RawDef = {};
    Put(Keep, FCrowdApiRoadDef(), RawDef);
    if (!Sim->Succeeded(crowd_get_road(Sim->GetCrowd(), static_cast<uint32_t>(Index), &RawDef)))
        return false;
    Take(Keep, RawDef, Def);
    return true;
}

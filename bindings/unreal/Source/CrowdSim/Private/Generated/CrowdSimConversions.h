// Written by `make bindings`. Do not edit.
#pragma once

#include "CrowdSimMarshal.h"
#include "Generated/CrowdSimApi.h"

namespace CrowdSimMarshal
{
inline void Put(FKeep& Keep, const FCrowdApiSegment& Ours, crowd_segment& Raw)
{
    Put(Keep, Ours.From, Raw.from);
    Put(Keep, Ours.To, Raw.to);
}

inline void Take(FKeep& Keep, const crowd_segment& Raw, FCrowdApiSegment& Ours)
{
    Take(Keep, Raw.from, Ours.From);
    Take(Keep, Raw.to, Ours.To);
}

inline void Put(FKeep& Keep, const FCrowdApiAgentDef& Ours, crowd_agent_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Role, Raw.role);
    Put(Keep, Ours.UserData, Raw.user_data);
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Heading, Raw.heading);
    Put(Keep, Ours.Goal, Raw.goal);
    Put(Keep, Ours.Exit, Raw.exit);
    Put(Keep, Ours.Roam, Raw.roam);
    Put(Keep, Ours.Speed, Raw.speed);
    Put(Keep, Ours.Radius, Raw.radius);
    Put(Keep, Ours.ViewRange, Raw.view_range);
    Put(Keep, Ours.MovedBy, Raw.moved_by);
    Put(Keep, Ours.Crowd, Raw.crowd);
    Put(Keep, Ours.Group, Raw.group);
    Put(Keep, Ours.Emotion, Raw.emotion);
    Put(Keep, Ours.Risk, Raw.risk);
    Put(Keep, Ours.Resolve, Raw.resolve);
    Put(Keep, Ours.Arousal, Raw.arousal);
    Put(Keep, Ours.Pain, Raw.pain);
    Put(Keep, Ours.Temperament, Raw.temperament);
    Put(Keep, Ours.Age, Raw.age);
    Put(Keep, Ours.Sex, Raw.sex);
    Put(Keep, Ours.Armed, Raw.armed);
    Put(Keep, Ours.Leadership, Raw.leadership);
    Put(Keep, Ours.Stance, Raw.stance);
    Put(Keep, Ours.Effectiveness, Raw.effectiveness);
    Put(Keep, Ours.Itinerary, Raw.itinerary);
    Put(Keep, Ours.Delay, Raw.delay);
    Put(Keep, Ours.PersonalDistance, Raw.personal_distance);
    Put(Keep, Ours.Unit, Raw.unit);
    Put(Keep, Ours.Hostile, Raw.hostile);
    Put(Keep, Ours.WeaponDrawn, Raw.weapon_drawn);
    Put(Keep, Ours.RunSpeed, Raw.run_speed);
    Put(Keep, Ours.Stay, Raw.stay);
    Put(Keep, Ours.Pause, Raw.pause);
    Put(Keep, Ours.KeepFromFriendlySoldiers, Raw.keep_from_friendly_soldiers);
    Put(Keep, Ours.KeepFromHostileSoldiers, Raw.keep_from_hostile_soldiers);
    Put(Keep, Ours.KeepFromFriendlyVehicles, Raw.keep_from_friendly_vehicles);
    Put(Keep, Ours.KeepFromHostileVehicles, Raw.keep_from_hostile_vehicles);
    Put(Keep, Ours.Guardian, Raw.guardian);
    Put(Keep, Ours.Hostility, Raw.hostility);
    Put(Keep, Ours.Identity, Raw.identity);
    Put(Keep, Ours.Squad, Raw.squad);
    Put(Keep, Ours.Injury, Raw.injury);
    Put(Keep, Ours.SightSignal, Raw.sight_signal);
    Put(Keep, Ours.SoundSignal, Raw.sound_signal);
    Put(Keep, Ours.ScentSignal, Raw.scent_signal);
    Put(Keep, Ours.SightSkill, Raw.sight_skill);
    Put(Keep, Ours.SoundSkill, Raw.sound_skill);
    Put(Keep, Ours.ScentSkill, Raw.scent_skill);
    Put(Keep, Ours.Faulty, Raw.faulty);
    Put(Keep, Ours.Gesture, Raw.gesture);
    Put(Keep, Ours.Looks, Raw.looks);
    Put(Keep, Ours.Proximity, Raw.proximity);
    Put(Keep, Ours.Player, Raw.player);
    Put(Keep, Ours.Detail, Raw.detail);
    Put(Keep, Ours.Tree, Raw.tree);
    Put(Keep, Ours.Mobility, Raw.mobility);
    Put(Keep, Ours.Persona, Raw.persona);
    Put(Keep, Ours.Force, Raw.force);
}

inline void Take(FKeep& Keep, const crowd_agent_def& Raw, FCrowdApiAgentDef& Ours)
{
    Take(Keep, Raw.role, Ours.Role);
    Take(Keep, Raw.user_data, Ours.UserData);
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.heading, Ours.Heading);
    Take(Keep, Raw.goal, Ours.Goal);
    Take(Keep, Raw.exit, Ours.Exit);
    Take(Keep, Raw.roam, Ours.Roam);
    Take(Keep, Raw.speed, Ours.Speed);
    Take(Keep, Raw.radius, Ours.Radius);
    Take(Keep, Raw.view_range, Ours.ViewRange);
    Take(Keep, Raw.moved_by, Ours.MovedBy);
    Take(Keep, Raw.crowd, Ours.Crowd);
    Take(Keep, Raw.group, Ours.Group);
    Take(Keep, Raw.emotion, Ours.Emotion);
    Take(Keep, Raw.risk, Ours.Risk);
    Take(Keep, Raw.resolve, Ours.Resolve);
    Take(Keep, Raw.arousal, Ours.Arousal);
    Take(Keep, Raw.pain, Ours.Pain);
    Take(Keep, Raw.temperament, Ours.Temperament);
    Take(Keep, Raw.age, Ours.Age);
    Take(Keep, Raw.sex, Ours.Sex);
    Take(Keep, Raw.armed, Ours.Armed);
    Take(Keep, Raw.leadership, Ours.Leadership);
    Take(Keep, Raw.stance, Ours.Stance);
    Take(Keep, Raw.effectiveness, Ours.Effectiveness);
    Take(Keep, Raw.itinerary, Ours.Itinerary);
    Take(Keep, Raw.delay, Ours.Delay);
    Take(Keep, Raw.personal_distance, Ours.PersonalDistance);
    Take(Keep, Raw.unit, Ours.Unit);
    Take(Keep, Raw.hostile, Ours.Hostile);
    Take(Keep, Raw.weapon_drawn, Ours.WeaponDrawn);
    Take(Keep, Raw.run_speed, Ours.RunSpeed);
    Take(Keep, Raw.stay, Ours.Stay);
    Take(Keep, Raw.pause, Ours.Pause);
    Take(Keep, Raw.keep_from_friendly_soldiers, Ours.KeepFromFriendlySoldiers);
    Take(Keep, Raw.keep_from_hostile_soldiers, Ours.KeepFromHostileSoldiers);
    Take(Keep, Raw.keep_from_friendly_vehicles, Ours.KeepFromFriendlyVehicles);
    Take(Keep, Raw.keep_from_hostile_vehicles, Ours.KeepFromHostileVehicles);
    Take(Keep, Raw.guardian, Ours.Guardian);
    Take(Keep, Raw.hostility, Ours.Hostility);
    Take(Keep, Raw.identity, Ours.Identity);
    Take(Keep, Raw.squad, Ours.Squad);
    Take(Keep, Raw.injury, Ours.Injury);
    Take(Keep, Raw.sight_signal, Ours.SightSignal);
    Take(Keep, Raw.sound_signal, Ours.SoundSignal);
    Take(Keep, Raw.scent_signal, Ours.ScentSignal);
    Take(Keep, Raw.sight_skill, Ours.SightSkill);
    Take(Keep, Raw.sound_skill, Ours.SoundSkill);
    Take(Keep, Raw.scent_skill, Ours.ScentSkill);
    Take(Keep, Raw.faulty, Ours.Faulty);
    Take(Keep, Raw.gesture, Ours.Gesture);
    Take(Keep, Raw.looks, Ours.Looks);
    Take(Keep, Raw.proximity, Ours.Proximity);
    Take(Keep, Raw.player, Ours.Player);
    Take(Keep, Raw.detail, Ours.Detail);
    Take(Keep, Raw.tree, Ours.Tree);
    Take(Keep, Raw.mobility, Ours.Mobility);
    Take(Keep, Raw.persona, Ours.Persona);
    Take(Keep, Raw.force, Ours.Force);
}

inline void Put(FKeep& Keep, const FCrowdApiFilter& Ours, crowd_filter& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Roles, Raw.roles);
    Put(Keep, Ours.Emotions, Raw.emotions);
    Put(Keep, Ours.Crowd, Raw.crowd);
    Put(Keep, Ours.Group, Raw.group);
    Put(Keep, Ours.Area, Raw.area);
    Put(Keep, Ours.Centre, Raw.centre);
    Put(Keep, Ours.Radius, Raw.radius);
    Raw.id_count = PutAll(Keep, Ours.Ids, Raw.ids) / 1;
}

inline void Take(FKeep& Keep, const crowd_filter& Raw, FCrowdApiFilter& Ours)
{
    Take(Keep, Raw.roles, Ours.Roles);
    Take(Keep, Raw.emotions, Ours.Emotions);
    Take(Keep, Raw.crowd, Ours.Crowd);
    Take(Keep, Raw.group, Ours.Group);
    Take(Keep, Raw.area, Ours.Area);
    Take(Keep, Raw.centre, Ours.Centre);
    Take(Keep, Raw.radius, Ours.Radius);
    TakeAll(Keep, Raw.ids, 1 * Raw.id_count, Ours.Ids);
}

inline void Put(FKeep& Keep, const FCrowdApiFieldInfo& Ours, crowd_field_info& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Field, Raw.field);
    Put(Keep, Ours.Type, Raw.type);
    Put(Keep, Ours.Writable, Raw.writable);
    Put(Keep, Ours.Names, Raw.names);
    Put(Keep, Ours.Name, Raw.name);
    Put(Keep, Ours.Unit, Raw.unit);
}

inline void Take(FKeep& Keep, const crowd_field_info& Raw, FCrowdApiFieldInfo& Ours)
{
    Take(Keep, Raw.field, Ours.Field);
    Take(Keep, Raw.type, Ours.Type);
    Take(Keep, Raw.writable, Ours.Writable);
    Take(Keep, Raw.names, Ours.Names);
    Take(Keep, Raw.name, Ours.Name);
    Take(Keep, Raw.unit, Ours.Unit);
}

inline void Put(FKeep& Keep, const FCrowdApiSound& Ours, crowd_sound& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.People, Raw.people);
    Put(Keep, Ours.Centre, Raw.centre);
    Put(Keep, Ours.Spread, Raw.spread);
}

inline void Take(FKeep& Keep, const crowd_sound& Raw, FCrowdApiSound& Ours)
{
    Take(Keep, Raw.people, Ours.People);
    Take(Keep, Raw.centre, Ours.Centre);
    Take(Keep, Raw.spread, Ours.Spread);
}

inline void Put(FKeep& Keep, const FCrowdApiWorldInfo& Ours, crowd_world_info& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Agents, Raw.agents);
    Put(Keep, Ours.MaxAgents, Raw.max_agents);
    Put(Keep, Ours.Simd, Raw.simd);
    Put(Keep, Ours.Ticks, Raw.ticks);
    Put(Keep, Ours.Exited, Raw.exited);
    Put(Keep, Ours.EventsDropped, Raw.events_dropped);
    Put(Keep, Ours.MemoryBytes, Raw.memory_bytes);
    Put(Keep, Ours.Seed, Raw.seed);
    Put(Keep, Ours.Time, Raw.time);
    Put(Keep, Ours.Duration, Raw.duration);
    Put(Keep, Ours.OriginX, Raw.origin_x);
    Put(Keep, Ours.OriginY, Raw.origin_y);
    Put(Keep, Ours.Waiting, Raw.waiting);
    Put(Keep, Ours.Longitude, Raw.longitude);
    Put(Keep, Ours.Latitude, Raw.latitude);
    Put(Keep, Ours.Planned, Raw.planned);
}

inline void Take(FKeep& Keep, const crowd_world_info& Raw, FCrowdApiWorldInfo& Ours)
{
    Take(Keep, Raw.agents, Ours.Agents);
    Take(Keep, Raw.max_agents, Ours.MaxAgents);
    Take(Keep, Raw.simd, Ours.Simd);
    Take(Keep, Raw.ticks, Ours.Ticks);
    Take(Keep, Raw.exited, Ours.Exited);
    Take(Keep, Raw.events_dropped, Ours.EventsDropped);
    Take(Keep, Raw.memory_bytes, Ours.MemoryBytes);
    Take(Keep, Raw.seed, Ours.Seed);
    Take(Keep, Raw.time, Ours.Time);
    Take(Keep, Raw.duration, Ours.Duration);
    Take(Keep, Raw.origin_x, Ours.OriginX);
    Take(Keep, Raw.origin_y, Ours.OriginY);
    Take(Keep, Raw.waiting, Ours.Waiting);
    Take(Keep, Raw.longitude, Ours.Longitude);
    Take(Keep, Raw.latitude, Ours.Latitude);
    Take(Keep, Raw.planned, Ours.Planned);
}

inline void Put(FKeep& Keep, const FCrowdApiAct& Ours, crowd_act& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Number, Raw.number);
    Put(Keep, Ours.Gesture, Raw.gesture);
    Put(Keep, Ours.Looks, Raw.looks);
    Put(Keep, Ours.Proximity, Raw.proximity);
    Put(Keep, Ours.IsModelLabelled, Raw.is_model_labelled);
    Put(Keep, Ours.Rating, Raw.rating);
    Put(Keep, Ours.Name, Raw.name);
}

inline void Take(FKeep& Keep, const crowd_act& Raw, FCrowdApiAct& Ours)
{
    Take(Keep, Raw.number, Ours.Number);
    Take(Keep, Raw.gesture, Ours.Gesture);
    Take(Keep, Raw.looks, Ours.Looks);
    Take(Keep, Raw.proximity, Ours.Proximity);
    Take(Keep, Raw.is_model_labelled, Ours.IsModelLabelled);
    Take(Keep, Raw.rating, Ours.Rating);
    Take(Keep, Raw.name, Ours.Name);
}

inline void Put(FKeep& Keep, const FCrowdApiIncidentDef& Ours, crowd_incident_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Kind, Raw.kind);
    Put(Keep, Ours.Magnitude, Raw.magnitude);
    Put(Keep, Ours.LethalRadius, Raw.lethal_radius);
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Shooter, Raw.shooter);
}

inline void Take(FKeep& Keep, const crowd_incident_def& Raw, FCrowdApiIncidentDef& Ours)
{
    Take(Keep, Raw.kind, Ours.Kind);
    Take(Keep, Raw.magnitude, Ours.Magnitude);
    Take(Keep, Raw.lethal_radius, Ours.LethalRadius);
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.shooter, Ours.Shooter);
}

inline void Put(FKeep& Keep, const FCrowdApiOrderDef& Ours, crowd_order_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Kind, Raw.kind);
    Put(Keep, Ours.Area, Raw.area);
    Put(Keep, Ours.Itinerary, Raw.itinerary);
    Put(Keep, Ours.Followed, Raw.followed);
    Put(Keep, Ours.Pause, Raw.pause);
}

inline void Take(FKeep& Keep, const crowd_order_def& Raw, FCrowdApiOrderDef& Ours)
{
    Take(Keep, Raw.kind, Ours.Kind);
    Take(Keep, Raw.area, Ours.Area);
    Take(Keep, Raw.itinerary, Ours.Itinerary);
    Take(Keep, Raw.followed, Ours.Followed);
    Take(Keep, Raw.pause, Ours.Pause);
}

inline void Put(FKeep& Keep, const FCrowdApiCounterDef& Ours, crowd_counter_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Area, Raw.area);
    Put(Keep, Ours.From, Raw.from);
    Put(Keep, Ours.To, Raw.to);
    Put(Keep, Ours.Name, Raw.name);
}

inline void Take(FKeep& Keep, const crowd_counter_def& Raw, FCrowdApiCounterDef& Ours)
{
    Take(Keep, Raw.area, Ours.Area);
    Take(Keep, Raw.from, Ours.From);
    Take(Keep, Raw.to, Ours.To);
    Take(Keep, Raw.name, Ours.Name);
}

inline void Put(FKeep& Keep, const FCrowdApiCount& Ours, crowd_count& Raw)
{
    Put(Keep, Ours.Id, Raw.id);
    Put(Keep, Ours.Area, Raw.area);
    Put(Keep, Ours.Present, Raw.present);
    Put(Keep, Ours.Most, Raw.most);
    Put(Keep, Ours.Forward, Raw.forward);
    Put(Keep, Ours.Backward, Raw.backward);
    Put(Keep, Ours.FirstTime, Raw.first_time);
    Put(Keep, Ours.LastTime, Raw.last_time);
    Put(Keep, Ours.From, Raw.from);
    Put(Keep, Ours.To, Raw.to);
}

inline void Take(FKeep& Keep, const crowd_count& Raw, FCrowdApiCount& Ours)
{
    Take(Keep, Raw.id, Ours.Id);
    Take(Keep, Raw.area, Ours.Area);
    Take(Keep, Raw.present, Ours.Present);
    Take(Keep, Raw.most, Ours.Most);
    Take(Keep, Raw.forward, Ours.Forward);
    Take(Keep, Raw.backward, Ours.Backward);
    Take(Keep, Raw.first_time, Ours.FirstTime);
    Take(Keep, Raw.last_time, Ours.LastTime);
    Take(Keep, Raw.from, Ours.From);
    Take(Keep, Raw.to, Ours.To);
    Take(Keep, Raw.name, Ours.Name);
}

inline void Put(FKeep& Keep, const FCrowdApiClearance& Ours, crowd_clearance& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Remaining, Raw.remaining);
    Put(Keep, Ours.Left, Raw.left);
    Put(Keep, Ours.ToCome, Raw.to_come);
    Put(Keep, Ours.ClearTime, Raw.clear_time);
}

inline void Take(FKeep& Keep, const crowd_clearance& Raw, FCrowdApiClearance& Ours)
{
    Take(Keep, Raw.remaining, Ours.Remaining);
    Take(Keep, Raw.left, Ours.Left);
    Take(Keep, Raw.to_come, Ours.ToCome);
    Take(Keep, Raw.clear_time, Ours.ClearTime);
}

inline void Put(FKeep& Keep, const FCrowdApiDebugLine& Ours, crowd_debug_line& Raw)
{
    Put(Keep, Ours.From, Raw.from);
    Put(Keep, Ours.To, Raw.to);
    Put(Keep, Ours.Agent, Raw.agent);
    Put(Keep, Ours.Value, Raw.value);
}

inline void Take(FKeep& Keep, const crowd_debug_line& Raw, FCrowdApiDebugLine& Ours)
{
    Take(Keep, Raw.from, Ours.From);
    Take(Keep, Raw.to, Ours.To);
    Take(Keep, Raw.agent, Ours.Agent);
    Take(Keep, Raw.value, Ours.Value);
}

inline void Put(FKeep& Keep, const FCrowdApiEventInfo& Ours, crowd_event_info& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.HasValue, Raw.has_value);
    Put(Keep, Ours.Names, Raw.names);
    Put(Keep, Ours.Name, Raw.name);
    Put(Keep, Ours.Amount, Raw.amount);
}

inline void Take(FKeep& Keep, const crowd_event_info& Raw, FCrowdApiEventInfo& Ours)
{
    Take(Keep, Raw.has_value, Ours.HasValue);
    Take(Keep, Raw.names, Ours.Names);
    Take(Keep, Raw.name, Ours.Name);
    Take(Keep, Raw.amount, Ours.Amount);
}

inline void Put(FKeep& Keep, const FCrowdApiItineraryDef& Ours, crowd_itinerary_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.IsLoop, Raw.is_loop);
    Put(Keep, Ours.Reach, Raw.reach);
    Raw.waypoint_count = PutAll(Keep, Ours.Waypoints, Raw.waypoints) / 1;
    Raw.exit_count = PutAll(Keep, Ours.Exits, Raw.exits) / 1;
}

inline void Take(FKeep& Keep, const crowd_itinerary_def& Raw, FCrowdApiItineraryDef& Ours)
{
    Take(Keep, Raw.is_loop, Ours.IsLoop);
    Take(Keep, Raw.reach, Ours.Reach);
    TakeAll(Keep, Raw.waypoints, 1 * Raw.waypoint_count, Ours.Waypoints);
    TakeAll(Keep, Raw.exits, 1 * Raw.exit_count, Ours.Exits);
}

inline void Put(FKeep& Keep, const FCrowdApiSourceDef& Ours, crowd_source_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Area, Raw.area);
    Put(Keep, Ours.Rate, Raw.rate);
    Put(Keep, Ours.Delay, Raw.delay);
    Put(Keep, Ours.Count, Raw.count);
    Put(Keep, Ours.Period, Raw.period);
    Raw.schedule_count = PutAll(Keep, Ours.Schedule, Raw.schedule) / 1;
    Raw.agent_count = PutAll(Keep, Ours.Agents, Raw.agents) / 1;
    Put(Keep, Ours.Around, Raw.around);
}

inline void Take(FKeep& Keep, const crowd_source_def& Raw, FCrowdApiSourceDef& Ours)
{
    Take(Keep, Raw.area, Ours.Area);
    Take(Keep, Raw.rate, Ours.Rate);
    Take(Keep, Raw.delay, Ours.Delay);
    Take(Keep, Raw.count, Ours.Count);
    Take(Keep, Raw.period, Ours.Period);
    TakeAll(Keep, Raw.schedule, 1 * Raw.schedule_count, Ours.Schedule);
    TakeAll(Keep, Raw.agents, 1 * Raw.agent_count, Ours.Agents);
    Take(Keep, Raw.around, Ours.Around);
}

inline void Put(FKeep& Keep, const FCrowdApiFlowCapDef& Ours, crowd_flow_cap_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Flow, Raw.flow);
    Put(Keep, Ours.From, Raw.from);
    Put(Keep, Ours.To, Raw.to);
}

inline void Take(FKeep& Keep, const crowd_flow_cap_def& Raw, FCrowdApiFlowCapDef& Ours)
{
    Take(Keep, Raw.flow, Ours.Flow);
    Take(Keep, Raw.from, Ours.From);
    Take(Keep, Raw.to, Ours.To);
}

inline void Put(FKeep& Keep, const FCrowdApiQueueDef& Ours, crowd_queue_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Seconds, Raw.seconds);
    Put(Keep, Ours.Spacing, Raw.spacing);
    Put(Keep, Ours.Reach, Raw.reach);
    Raw.point_count = PutAll(Keep, Ours.Points, Raw.points) / 1;
}

inline void Take(FKeep& Keep, const crowd_queue_def& Raw, FCrowdApiQueueDef& Ours)
{
    Take(Keep, Raw.seconds, Ours.Seconds);
    Take(Keep, Raw.spacing, Ours.Spacing);
    Take(Keep, Raw.reach, Ours.Reach);
    TakeAll(Keep, Raw.points, 1 * Raw.point_count, Ours.Points);
}

inline void Put(FKeep& Keep, const FCrowdApiSignDef& Ours, crowd_sign_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Exit, Raw.exit);
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Range, Raw.range);
}

inline void Take(FKeep& Keep, const crowd_sign_def& Raw, FCrowdApiSignDef& Ours)
{
    Take(Keep, Raw.exit, Ours.Exit);
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.range, Ours.Range);
}

inline void Put(FKeep& Keep, const FCrowdApiCompoundDef& Ours, crowd_compound_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Area, Raw.area);
    Put(Keep, Ours.Wall, Raw.wall);
    Raw.gate_count = PutAll(Keep, Ours.Gates, Raw.gates) / 1;
}

inline void Take(FKeep& Keep, const crowd_compound_def& Raw, FCrowdApiCompoundDef& Ours)
{
    Take(Keep, Raw.area, Ours.Area);
    Take(Keep, Raw.wall, Ours.Wall);
    TakeAll(Keep, Raw.gates, 1 * Raw.gate_count, Ours.Gates);
}

inline void Put(FKeep& Keep, const FCrowdApiSquadDef& Ours, crowd_squad_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Task, Raw.task);
    Put(Keep, Ours.From, Raw.from);
    Put(Keep, Ours.To, Raw.to);
    Put(Keep, Ours.Facing, Raw.facing);
    Put(Keep, Ours.Distance, Raw.distance);
    Put(Keep, Ours.Compound, Raw.compound);
    Put(Keep, Ours.Gate, Raw.gate);
    Put(Keep, Ours.Itinerary, Raw.itinerary);
    Put(Keep, Ours.Suspect, Raw.suspect);
    Put(Keep, Ours.Ladder, Raw.ladder);
    Put(Keep, Ours.Force, Raw.force);
    Put(Keep, Ours.Crowd, Raw.crowd);
    Put(Keep, Ours.OtherCrowd, Raw.other_crowd);
    Put(Keep, Ours.Exit, Raw.exit);
    Put(Keep, Ours.Rate, Raw.rate);
}

inline void Take(FKeep& Keep, const crowd_squad_def& Raw, FCrowdApiSquadDef& Ours)
{
    Take(Keep, Raw.task, Ours.Task);
    Take(Keep, Raw.from, Ours.From);
    Take(Keep, Raw.to, Ours.To);
    Take(Keep, Raw.facing, Ours.Facing);
    Take(Keep, Raw.distance, Ours.Distance);
    Take(Keep, Raw.compound, Ours.Compound);
    Take(Keep, Raw.gate, Ours.Gate);
    Take(Keep, Raw.itinerary, Ours.Itinerary);
    Take(Keep, Raw.suspect, Ours.Suspect);
    Take(Keep, Raw.ladder, Ours.Ladder);
    Take(Keep, Raw.force, Ours.Force);
    Take(Keep, Raw.crowd, Ours.Crowd);
    Take(Keep, Raw.other_crowd, Ours.OtherCrowd);
    Take(Keep, Raw.exit, Ours.Exit);
    Take(Keep, Raw.rate, Ours.Rate);
}

inline void Put(FKeep& Keep, const FCrowdApiSquadInfo& Ours, crowd_squad_info& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Task, Raw.task);
    Put(Keep, Ours.Officers, Raw.officers);
    Put(Keep, Ours.Ladder, Raw.ladder);
    Put(Keep, Ours.Rung, Raw.rung);
    Put(Keep, Ours.Ammunition, Raw.ammunition);
    Put(Keep, Ours.RoundsFired, Raw.rounds_fired);
    Put(Keep, Ours.Breaches, Raw.breaches);
    Put(Keep, Ours.Suspect, Raw.suspect);
    Put(Keep, Ours.From, Raw.from);
    Put(Keep, Ours.To, Raw.to);
    Put(Keep, Ours.Front, Raw.front);
    Put(Keep, Ours.RungName, Raw.rung_name);
    Put(Keep, Ours.Load, Raw.load);
    Put(Keep, Ours.Force, Raw.force);
}

inline void Take(FKeep& Keep, const crowd_squad_info& Raw, FCrowdApiSquadInfo& Ours)
{
    Take(Keep, Raw.task, Ours.Task);
    Take(Keep, Raw.officers, Ours.Officers);
    Take(Keep, Raw.ladder, Ours.Ladder);
    Take(Keep, Raw.rung, Ours.Rung);
    Take(Keep, Raw.ammunition, Ours.Ammunition);
    Take(Keep, Raw.rounds_fired, Ours.RoundsFired);
    Take(Keep, Raw.breaches, Ours.Breaches);
    Take(Keep, Raw.suspect, Ours.Suspect);
    Take(Keep, Raw.from, Ours.From);
    Take(Keep, Raw.to, Ours.To);
    Take(Keep, Raw.front, Ours.Front);
    Take(Keep, Raw.rung_name, Ours.RungName);
    Take(Keep, Raw.load, Ours.Load);
    Take(Keep, Raw.force, Ours.Force);
}

inline void Put(FKeep& Keep, const FCrowdApiAnnouncementDef& Ours, crowd_announcement_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Say, Raw.say);
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Reach, Raw.reach);
    Put(Keep, Ours.Target, Raw.target);
    Put(Keep, Ours.Exit, Raw.exit);
    Put(Keep, Ours.Force, Raw.force);
}

inline void Take(FKeep& Keep, const crowd_announcement_def& Raw, FCrowdApiAnnouncementDef& Ours)
{
    Take(Keep, Raw.say, Ours.Say);
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.reach, Ours.Reach);
    Take(Keep, Raw.target, Ours.Target);
    Take(Keep, Raw.exit, Ours.Exit);
    Take(Keep, Raw.force, Ours.Force);
}

inline void Put(FKeep& Keep, const FCrowdApiRing& Ours, crowd_ring& Raw)
{
    Put(Keep, Ours.PointCount, Raw.point_count);
    Put(Keep, Ours.IsHole, Raw.is_hole);
}

inline void Take(FKeep& Keep, const crowd_ring& Raw, FCrowdApiRing& Ours)
{
    Take(Keep, Raw.point_count, Ours.PointCount);
    Take(Keep, Raw.is_hole, Ours.IsHole);
}

inline void Put(FKeep& Keep, const FCrowdApiAreaDef& Ours, crowd_area_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Radius, Raw.radius);
    Put(Keep, Ours.Centre, Raw.centre);
    Put(Keep, Ours.Longitude, Raw.longitude);
    Put(Keep, Ours.Latitude, Raw.latitude);
    Raw.point_count = PutAll(Keep, Ours.Points, Raw.points) / 1;
    Raw.ring_count = PutAll(Keep, Ours.Rings, Raw.rings) / 1;
    Put(Keep, Ours.Text, Raw.text);
    Put(Keep, Ours.Z, Raw.z);
}

inline void Take(FKeep& Keep, const crowd_area_def& Raw, FCrowdApiAreaDef& Ours)
{
    Take(Keep, Raw.radius, Ours.Radius);
    Take(Keep, Raw.centre, Ours.Centre);
    Take(Keep, Raw.longitude, Ours.Longitude);
    Take(Keep, Raw.latitude, Ours.Latitude);
    TakeAll(Keep, Raw.points, 1 * Raw.point_count, Ours.Points);
    TakeAll(Keep, Raw.rings, 1 * Raw.ring_count, Ours.Rings);
    Take(Keep, Raw.text, Ours.Text);
    Take(Keep, Raw.z, Ours.Z);
}

inline void Put(FKeep& Keep, const FCrowdApiObstacleDef& Ours, crowd_obstacle_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Area, Raw.area);
    Put(Keep, Ours.IsLow, Raw.is_low);
    Put(Keep, Ours.IsDoor, Raw.is_door);
    Put(Keep, Ours.IsOpen, Raw.is_open);
    Put(Keep, Ours.Ground, Raw.ground);
}

inline void Take(FKeep& Keep, const crowd_obstacle_def& Raw, FCrowdApiObstacleDef& Ours)
{
    Take(Keep, Raw.area, Ours.Area);
    Take(Keep, Raw.is_low, Ours.IsLow);
    Take(Keep, Raw.is_door, Ours.IsDoor);
    Take(Keep, Raw.is_open, Ours.IsOpen);
    Take(Keep, Raw.ground, Ours.Ground);
}

inline void Put(FKeep& Keep, const FCrowdApiFloor& Ours, crowd_floor& Raw)
{
    Put(Keep, Ours.Area, Raw.area);
    Put(Keep, Ours.Z, Raw.z);
    Put(Keep, Ours.IsLow, Raw.is_low);
}

inline void Take(FKeep& Keep, const crowd_floor& Raw, FCrowdApiFloor& Ours)
{
    Take(Keep, Raw.area, Ours.Area);
    Take(Keep, Raw.z, Ours.Z);
    Take(Keep, Raw.is_low, Ours.IsLow);
}

inline void Put(FKeep& Keep, const FCrowdApiStair& Ours, crowd_stair& Raw)
{
    Put(Keep, Ours.From, Raw.from);
    Put(Keep, Ours.To, Raw.to);
    Put(Keep, Ours.Width, Raw.width);
    Put(Keep, Ours.Kind, Raw.kind);
}

inline void Take(FKeep& Keep, const crowd_stair& Raw, FCrowdApiStair& Ours)
{
    Take(Keep, Raw.from, Ours.From);
    Take(Keep, Raw.to, Ours.To);
    Take(Keep, Raw.width, Ours.Width);
    Take(Keep, Raw.kind, Ours.Kind);
}

inline void Put(FKeep& Keep, const FCrowdApiGroundLink& Ours, crowd_ground_link& Raw)
{
    Put(Keep, Ours.From, Raw.from);
    Put(Keep, Ours.To, Raw.to);
    Put(Keep, Ours.Kind, Raw.kind);
    Put(Keep, Ours.Seconds, Raw.seconds);
    Put(Keep, Ours.Capacity, Raw.capacity);
    Put(Keep, Ours.IsOneWay, Raw.is_one_way);
}

inline void Take(FKeep& Keep, const crowd_ground_link& Raw, FCrowdApiGroundLink& Ours)
{
    Take(Keep, Raw.from, Ours.From);
    Take(Keep, Raw.to, Ours.To);
    Take(Keep, Raw.kind, Ours.Kind);
    Take(Keep, Raw.seconds, Ours.Seconds);
    Take(Keep, Raw.capacity, Ours.Capacity);
    Take(Keep, Raw.is_one_way, Ours.IsOneWay);
}

inline void Put(FKeep& Keep, const FCrowdApiGroundDef& Ours, crowd_ground_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Inset, Raw.inset);
    Raw.floor_count = PutAll(Keep, Ours.Floors, Raw.floors) / 1;
    Raw.stair_count = PutAll(Keep, Ours.Stairs, Raw.stairs) / 1;
    Raw.link_count = PutAll(Keep, Ours.Links, Raw.links) / 1;
    Raw.vertex_count = PutAll(Keep, Ours.Vertices, Raw.vertices) / 1;
    Raw.triangle_count = PutAll(Keep, Ours.Triangles, Raw.triangles) / 3;
}

inline void Take(FKeep& Keep, const crowd_ground_def& Raw, FCrowdApiGroundDef& Ours)
{
    Take(Keep, Raw.inset, Ours.Inset);
    TakeAll(Keep, Raw.floors, 1 * Raw.floor_count, Ours.Floors);
    TakeAll(Keep, Raw.stairs, 1 * Raw.stair_count, Ours.Stairs);
    TakeAll(Keep, Raw.links, 1 * Raw.link_count, Ours.Links);
    TakeAll(Keep, Raw.vertices, 1 * Raw.vertex_count, Ours.Vertices);
    TakeAll(Keep, Raw.triangles, 3 * Raw.triangle_count, Ours.Triangles);
}

inline void Put(FKeep& Keep, const FCrowdApiExplanation& Ours, crowd_explanation& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Tree, Raw.tree);
    Put(Keep, Ours.ThoughtTime, Raw.thought_time);
    Put(Keep, Ours.FocusAgent, Raw.focus_agent);
    Put(Keep, Ours.Focus, Raw.focus);
    Put(Keep, Ours.Intent, Raw.intent);
    Put(Keep, Ours.Distance, Raw.distance);
    Put(Keep, Ours.Rank, Raw.rank);
    Put(Keep, Ours.Urgency, Raw.urgency);
    Put(Keep, Ours.EmotionRule, Raw.emotion_rule);
}

inline void Take(FKeep& Keep, const crowd_explanation& Raw, FCrowdApiExplanation& Ours)
{
    Take(Keep, Raw.tree, Ours.Tree);
    Take(Keep, Raw.thought_time, Ours.ThoughtTime);
    Take(Keep, Raw.focus_agent, Ours.FocusAgent);
    Take(Keep, Raw.focus, Ours.Focus);
    Take(Keep, Raw.intent, Ours.Intent);
    Take(Keep, Raw.distance, Ours.Distance);
    Take(Keep, Raw.rank, Ours.Rank);
    Take(Keep, Raw.urgency, Ours.Urgency);
    Take(Keep, Raw.emotion_rule, Ours.EmotionRule);
    TakeAll(Keep, Raw.rules, 1 * Raw.rule_count, Ours.Rules);
    Take(Keep, Raw.branch, Ours.Branch);
    Take(Keep, Raw.sentence, Ours.Sentence);
}

inline void Put(FKeep& Keep, const FCrowdApiStimulusDef& Ours, crowd_stimulus_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Stimulus, Raw.stimulus);
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Reach, Raw.reach);
    Put(Keep, Ours.Duration, Raw.duration);
    Put(Keep, Ours.Strength, Raw.strength);
}

inline void Take(FKeep& Keep, const crowd_stimulus_def& Raw, FCrowdApiStimulusDef& Ours)
{
    Take(Keep, Raw.stimulus, Ours.Stimulus);
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.reach, Ours.Reach);
    Take(Keep, Raw.duration, Ours.Duration);
    Take(Keep, Raw.strength, Ours.Strength);
}

inline void Put(FKeep& Keep, const FCrowdApiNlwDef& Ours, crowd_nlw_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Preset, Raw.preset);
    Put(Keep, Ours.NlwClass, Raw.nlw_class);
    Put(Keep, Ours.Shape, Raw.shape);
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Target, Raw.target);
    Put(Keep, Ours.Radius, Raw.radius);
    Put(Keep, Ours.Range, Raw.range);
    Put(Keep, Ours.Width, Raw.width);
    Put(Keep, Ours.Angle, Raw.angle);
    Put(Keep, Ours.Height, Raw.height);
    Put(Keep, Ours.Onset, Raw.onset);
    Put(Keep, Ours.Duration, Raw.duration);
    Put(Keep, Ours.Compellingness, Raw.compellingness);
    Put(Keep, Ours.Aggressiveness, Raw.aggressiveness);
    Put(Keep, Ours.Sweep, Raw.sweep);
    Put(Keep, Ours.SweepPeriod, Raw.sweep_period);
    Put(Keep, Ours.Stun, Raw.stun);
    Put(Keep, Ours.Knockback, Raw.knockback);
    Put(Keep, Ours.Injury, Raw.injury);
    Put(Keep, Ours.HitsOne, Raw.hits_one);
    Put(Keep, Ours.Growth, Raw.growth);
    Put(Keep, Ours.Drift, Raw.drift);
    Put(Keep, Ours.HalfLife, Raw.half_life);
    Put(Keep, Ours.Visibility, Raw.visibility);
    Put(Keep, Ours.Thickness, Raw.thickness);
    Put(Keep, Ours.Toxicity, Raw.toxicity);
    Put(Keep, Ours.Impulse, Raw.impulse);
    Put(Keep, Ours.Strength, Raw.strength);
    Put(Keep, Ours.Load, Raw.load);
    Put(Keep, Ours.Force, Raw.force);
    Put(Keep, Ours.IsHazard, Raw.is_hazard);
    Put(Keep, Ours.Slip, Raw.slip);
    Put(Keep, Ours.Burn, Raw.burn);
}

inline void Take(FKeep& Keep, const crowd_nlw_def& Raw, FCrowdApiNlwDef& Ours)
{
    Take(Keep, Raw.preset, Ours.Preset);
    Take(Keep, Raw.nlw_class, Ours.NlwClass);
    Take(Keep, Raw.shape, Ours.Shape);
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.target, Ours.Target);
    Take(Keep, Raw.radius, Ours.Radius);
    Take(Keep, Raw.range, Ours.Range);
    Take(Keep, Raw.width, Ours.Width);
    Take(Keep, Raw.angle, Ours.Angle);
    Take(Keep, Raw.height, Ours.Height);
    Take(Keep, Raw.onset, Ours.Onset);
    Take(Keep, Raw.duration, Ours.Duration);
    Take(Keep, Raw.compellingness, Ours.Compellingness);
    Take(Keep, Raw.aggressiveness, Ours.Aggressiveness);
    Take(Keep, Raw.sweep, Ours.Sweep);
    Take(Keep, Raw.sweep_period, Ours.SweepPeriod);
    Take(Keep, Raw.stun, Ours.Stun);
    Take(Keep, Raw.knockback, Ours.Knockback);
    Take(Keep, Raw.injury, Ours.Injury);
    Take(Keep, Raw.hits_one, Ours.HitsOne);
    Take(Keep, Raw.growth, Ours.Growth);
    Take(Keep, Raw.drift, Ours.Drift);
    Take(Keep, Raw.half_life, Ours.HalfLife);
    Take(Keep, Raw.visibility, Ours.Visibility);
    Take(Keep, Raw.thickness, Ours.Thickness);
    Take(Keep, Raw.toxicity, Ours.Toxicity);
    Take(Keep, Raw.impulse, Ours.Impulse);
    Take(Keep, Raw.strength, Ours.Strength);
    Take(Keep, Raw.load, Ours.Load);
    Take(Keep, Raw.force, Ours.Force);
    Take(Keep, Raw.is_hazard, Ours.IsHazard);
    Take(Keep, Raw.slip, Ours.Slip);
    Take(Keep, Raw.burn, Ours.Burn);
}

inline void Put(FKeep& Keep, const FCrowdApiMissile& Ours, crowd_missile& Raw)
{
    Put(Keep, Ours.Thrower, Raw.thrower);
    Put(Keep, Ours.Object, Raw.object);
    Put(Keep, Ours.TimeLeft, Raw.time_left);
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Landing, Raw.landing);
}

inline void Take(FKeep& Keep, const crowd_missile& Raw, FCrowdApiMissile& Ours)
{
    Take(Keep, Raw.thrower, Ours.Thrower);
    Take(Keep, Raw.object, Ours.Object);
    Take(Keep, Raw.time_left, Ours.TimeLeft);
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.landing, Ours.Landing);
}

inline void Put(FKeep& Keep, const FCrowdApiPlaceDef& Ours, crowd_place_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Kind, Raw.kind);
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Heading, Raw.heading);
    Put(Keep, Ours.To, Raw.to);
    Put(Keep, Ours.Slots, Raw.slots);
    Put(Keep, Ours.Queue, Raw.queue);
    Put(Keep, Ours.Offset, Raw.offset);
    Put(Keep, Ours.Users, Raw.users);
    Put(Keep, Ours.Waiting, Raw.waiting);
    Put(Keep, Ours.IsOpen, Raw.is_open);
}

inline void Take(FKeep& Keep, const crowd_place_def& Raw, FCrowdApiPlaceDef& Ours)
{
    Take(Keep, Raw.kind, Ours.Kind);
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.heading, Ours.Heading);
    Take(Keep, Raw.to, Ours.To);
    Take(Keep, Raw.slots, Ours.Slots);
    Take(Keep, Raw.queue, Ours.Queue);
    Take(Keep, Raw.offset, Ours.Offset);
    Take(Keep, Raw.users, Ours.Users);
    Take(Keep, Raw.waiting, Ours.Waiting);
    Take(Keep, Raw.is_open, Ours.IsOpen);
}

inline void Put(FKeep& Keep, const FCrowdApiProvocationDef& Ours, crowd_provocation_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Kind, Raw.kind);
    Put(Keep, Ours.Agent, Raw.agent);
    Put(Keep, Ours.By, Raw.by);
    Put(Keep, Ours.Impulse, Raw.impulse);
}

inline void Take(FKeep& Keep, const crowd_provocation_def& Raw, FCrowdApiProvocationDef& Ours)
{
    Take(Keep, Raw.kind, Ours.Kind);
    Take(Keep, Raw.agent, Ours.Agent);
    Take(Keep, Raw.by, Ours.By);
    Take(Keep, Raw.impulse, Ours.Impulse);
}

inline void Put(FKeep& Keep, const FCrowdApiSignalDef& Ours, crowd_signal_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Sense, Raw.sense);
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Strength, Raw.strength);
    Put(Keep, Ours.Range, Raw.range);
    Put(Keep, Ours.Lifetime, Raw.lifetime);
    Put(Keep, Ours.Decay, Raw.decay);
}

inline void Take(FKeep& Keep, const crowd_signal_def& Raw, FCrowdApiSignalDef& Ours)
{
    Take(Keep, Raw.sense, Ours.Sense);
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.strength, Ours.Strength);
    Take(Keep, Raw.range, Ours.Range);
    Take(Keep, Raw.lifetime, Ours.Lifetime);
    Take(Keep, Raw.decay, Ours.Decay);
}

inline void Put(FKeep& Keep, const FCrowdApiSignal& Ours, crowd_signal& Raw)
{
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Sense, Raw.sense);
    Put(Keep, Ours.Strength, Raw.strength);
    Put(Keep, Ours.Range, Raw.range);
    Put(Keep, Ours.Age, Raw.age);
}

inline void Take(FKeep& Keep, const crowd_signal& Raw, FCrowdApiSignal& Ours)
{
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.sense, Ours.Sense);
    Take(Keep, Raw.strength, Ours.Strength);
    Take(Keep, Raw.range, Ours.Range);
    Take(Keep, Raw.age, Ours.Age);
}

inline void Put(FKeep& Keep, const FCrowdApiLink& Ours, crowd_link& Raw)
{
    Put(Keep, Ours.Listener, Raw.listener);
    Put(Keep, Ours.Sender, Raw.sender);
    Put(Keep, Ours.Bond, Raw.bond);
    Put(Keep, Ours.Trust, Raw.trust);
}

inline void Take(FKeep& Keep, const crowd_link& Raw, FCrowdApiLink& Ours)
{
    Take(Keep, Raw.listener, Ours.Listener);
    Take(Keep, Raw.sender, Ours.Sender);
    Take(Keep, Raw.bond, Ours.Bond);
    Take(Keep, Raw.trust, Ours.Trust);
}

inline void Put(FKeep& Keep, const FCrowdApiViewerDef& Ours, crowd_viewer_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Crowd, Raw.crowd);
    Put(Keep, Ours.Agent, Raw.agent);
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Heading, Raw.heading);
    Put(Keep, Ours.FieldOfView, Raw.field_of_view);
    Put(Keep, Ours.Zoom, Raw.zoom);
}

inline void Take(FKeep& Keep, const crowd_viewer_def& Raw, FCrowdApiViewerDef& Ours)
{
    Take(Keep, Raw.crowd, Ours.Crowd);
    Take(Keep, Raw.agent, Ours.Agent);
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.heading, Ours.Heading);
    Take(Keep, Raw.field_of_view, Ours.FieldOfView);
    Take(Keep, Raw.zoom, Ours.Zoom);
}

inline void Put(FKeep& Keep, const FCrowdApiZoneDef& Ours, crowd_zone_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Kind, Raw.kind);
    Put(Keep, Ours.Agent, Raw.agent);
    Put(Keep, Ours.Area, Raw.area);
    Put(Keep, Ours.Position, Raw.position);
    Put(Keep, Ours.Radius, Raw.radius);
    Put(Keep, Ours.Delay, Raw.delay);
    Put(Keep, Ours.Duration, Raw.duration);
    Put(Keep, Ours.IsActive, Raw.is_active);
    Put(Keep, Ours.Sight, Raw.sight);
    Put(Keep, Ours.Sound, Raw.sound);
    Put(Keep, Ours.Scent, Raw.scent);
    Put(Keep, Ours.Damage, Raw.damage);
}

inline void Take(FKeep& Keep, const crowd_zone_def& Raw, FCrowdApiZoneDef& Ours)
{
    Take(Keep, Raw.kind, Ours.Kind);
    Take(Keep, Raw.agent, Ours.Agent);
    Take(Keep, Raw.area, Ours.Area);
    Take(Keep, Raw.position, Ours.Position);
    Take(Keep, Raw.radius, Ours.Radius);
    Take(Keep, Raw.delay, Ours.Delay);
    Take(Keep, Raw.duration, Ours.Duration);
    Take(Keep, Raw.is_active, Ours.IsActive);
    Take(Keep, Raw.sight, Ours.Sight);
    Take(Keep, Raw.sound, Ours.Sound);
    Take(Keep, Raw.scent, Ours.Scent);
    Take(Keep, Raw.damage, Ours.Damage);
}

inline void Put(FKeep& Keep, const FCrowdApiRoadDef& Ours, crowd_road_def& Raw)
{
    Raw.size = sizeof Raw;
    Put(Keep, Ours.Width, Raw.width);
    Put(Keep, Ours.From, Raw.from);
    Put(Keep, Ours.To, Raw.to);
}

inline void Take(FKeep& Keep, const crowd_road_def& Raw, FCrowdApiRoadDef& Ours)
{
    Take(Keep, Raw.width, Ours.Width);
    Take(Keep, Raw.from, Ours.From);
    Take(Keep, Raw.to, Ours.To);
}
}

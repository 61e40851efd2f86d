// Carrying people where the mesh's edges would not let them walk: over a link, or on to the mesh.
// Plain C++.
#pragma once

#include "CrowdSimPaths.h"

#include <iterator>
#include <map>

// They are teleported a little in each frame. Handing them to the host would leave them frozen in a
// snapshot taken on the way.
class FCrowdSimCrossings
{
public:
    void Begin(crowd_agent_id Agent, crowd_vec3 From, crowd_vec3 To)
    {
        UnderWay.try_emplace(Agent, FCrossing{From, To});
    }

    // Null unless the agent is being carried. To the library, such a one stands still.
    const crowd_vec2* VelocityOf(crowd_agent_id Agent) const
    {
        const auto Found = UnderWay.find(Agent);
        return Found != UnderWay.end() && Found->second.bSetOff ? &Found->second.Velocity : nullptr;
    }

    // A step can come between the game's moving someone and the next Advance.
    void EndIfMoved(crowd_agent_id Agent, crowd_vec3 Position)
    {
        const auto Found = UnderWay.find(Agent);
        if (Found != UnderWay.end() && WasMoved(Found->second, Position))
            UnderWay.erase(Found);
    }

    void ShiftOrigin(crowd_vec2 To)
    {
        for (auto& Each : UnderWay) {
            for (crowd_vec3* Point : {&Each.second.At, &Each.second.End})
                *Point = {Point->x - To.x, Point->y - To.y, Point->z};
        }
    }

    // Between steps.
    void Advance(crowd_world* Crowd, float Seconds)
    {
        for (auto Each = UnderWay.begin(); Each != UnderWay.end();)
            Each = Carry(Crowd, Each->first, Each->second, Seconds) ? std::next(Each)
                                                                    : UnderWay.erase(Each);
    }

private:
    struct FCrossing {
        crowd_vec3 At, End;
        crowd_vec2 Velocity = {0, 0};
        bool bSetOff = false, bInObstacle = false;
    };

    static float Apart(crowd_vec3 From, crowd_vec3 To)
    {
        return std::hypot(CrowdSimAcross(From, To), To.z - From.z);
    }

    static bool WasMoved(const FCrossing& Crossing, crowd_vec3 Position)
    {
        constexpr float Astray = 1.5F; // m from where they were put
        return !Crossing.bInObstacle && Apart(Position, Crossing.At) > Astray;
    }

    // False once it is over.
    static bool Carry(crowd_world* Crowd, crowd_agent_id Agent, FCrossing& Crossing, float Seconds)
    {
        constexpr float Landed = 0.5F; // m from the end, for one who has reached their goal
        crowd_filter Who = crowd_filter_default();
        Who.ids = &Agent;
        Who.id_count = 1;
        crowd_vec3 Found = {};
        float Heading = 0, Speed = 0;
        uint8_t Health = 0, Travel = 0, MovedBy = 0;
        const crowd_column Read[] = {{CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, &Found, 0},
                                     {CROWD_FIELD_HEADING, CROWD_TYPE_F32, &Heading, 0},
                                     {CROWD_FIELD_SPEED, CROWD_TYPE_F32, &Speed, 0},
                                     {CROWD_FIELD_HEALTH, CROWD_TYPE_U8, &Health, 0},
                                     {CROWD_FIELD_TRAVEL, CROWD_TYPE_U8, &Travel, 0},
                                     {CROWD_FIELD_MOVED_BY, CROWD_TYPE_U8, &MovedBy, 0}};
        if (crowd_query(Crowd, &Who, Read, static_cast<uint32_t>(std::size(Read)), 1, nullptr) !=
                CROWD_OK ||
            MovedBy == CROWD_MOVED_BY_HOST ||
            (!Crossing.bSetOff && (Speed <= 0 || Health != CROWD_HEALTH_HEALTHY)) ||
            WasMoved(Crossing, Found) ||
            (Travel == CROWD_TRAVEL_ARRIVED && Apart(Found, Crossing.End) < Landed))
            return false;
        const crowd_vec3 From = Crossing.bSetOff ? Crossing.At : Found, To = Crossing.End;
        const float Left = std::max(Apart(From, To), 1e-6F);
        const bool bGoesOn = Speed * Seconds < Left;
        Crossing.At = bGoesOn ? CrowdSimBetween(From, To, Speed * Seconds / Left) : To;
        Crossing.Velocity = {(To.x - From.x) * Speed / Left, (To.y - From.y) * Speed / Left};
        Crossing.bSetOff = true;
        if (CrowdSimAcross(From, To) > Left / 10)
            Heading = std::atan2(To.y - From.y, To.x - From.x);
        const crowd_column Written[] = {{CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, &Crossing.At, 0},
                                        {CROWD_FIELD_HEADING, CROWD_TYPE_F32, &Heading, 0}};
        // Where a link leads over one of the crowd's own obstacles, they come out on its far side.
        Crossing.bInObstacle = crowd_write(Crowd, &Who, Written, 2, 1) != CROWD_OK;
        return bGoesOn;
    }

    std::map<crowd_agent_id, FCrossing> UnderWay;
};

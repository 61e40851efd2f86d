#pragma once

#include "CoreMinimal.h"
#include "CrowdSimAnswers.h"
#include "CrowdSimCrossings.h"
#include "CrowdSimTypes.h"
#include "NavMesh/RecastNavMesh.h"
#include "WorldCollision.h"

class AActor;
class UNavigationSystemV1;

// Answers one crowd's questions from the level. The engine's delegates hold it weakly, so a trace
// or a path that outlives the crowd is dropped.
class FCrowdSimHost : public TSharedFromThis<FCrowdSimHost>
{
public:
    FCrowdSimHost(UWorld* InLevel, const FCrowdSimSpace& InSpace,
                  const FCrowdSimSettings& InSettings);

    crowd_status BeforeStep(crowd_world* Crowd,
                            const TArray<TWeakObjectPtr<const AActor>>& Ignored);

    crowd_status GeometryChanged(crowd_world* Crowd);

    // The nearest point of the navigation mesh, or this one if there is none near.
    FVector OnGround(const FVector& Point) const;

    // Answers still on their way are void by now, so only those being carried need moving.
    void ShiftOrigin(crowd_vec2 To)
    {
        Space.Origin = Space.ToUnreal({To.x, To.y, 0});
        Crossings.ShiftOrigin(To);
    }

    FCrowdSimCrossings Crossings;

private:
    UNavigationSystemV1* Navigation() const;
    const ARecastNavMesh* NavMesh() const;
    bool Project(const FVector& Point, FNavLocation& Found) const;
    crowd_status Connect(crowd_world* Crowd);
    crowd_status CopyNavMesh(crowd_world* Crowd) const;
    FVector Eyes(crowd_vec3 Feet) const;
    FVector Muzzle(crowd_vec3 Weapon, crowd_vec3 Feet);
    void TraceSight(crowd_line_query& Query);
    void TraceHit(crowd_line_query& Query);
    void Trace(const crowd_line_query& Query, const FVector& From, const FVector& To);
    void FindPath(crowd_path_query& Query);
    void FindWalls(crowd_wall_query& Query);
    void FindGround(crowd_ground_query& Query);
    void OnTrace(const FTraceHandle& Handle, FTraceDatum& Datum);
    void OnPath(uint32 Request, ENavigationQueryResult::Type Result, FNavPathSharedPtr Path,
                uint32 Receipt);

    template <typename TQuery, void (FCrowdSimHost::*Ask)(TQuery&)>
    static void AskEach(void* Self, TQuery* Queries, uint32_t Count)
    {
        for (uint32_t Index = 0; Index < Count; Index++)
            (static_cast<FCrowdSimHost*>(Self)->*Ask)(Queries[Index]);
    }

    UWorld* Level; // outlives its subsystem, which owns this
    FCrowdSimSpace Space;
    FCrowdSimSettings Settings;
    bool bConnected = false, bHasNavMesh = false;
    FTraceDelegate TraceDelegate;
    FCollisionQueryParams TraceParams;

    // The last weapon looked under in this frame, whose lines mostly share one.
    FVector Probed = FVector::ZeroVector;
    bool bProbed = false, bOnGround = false, bOverGround = false;

    // Room for all that the default budgets allow within the default timeouts.
    TCrowdSimLateAnswers<crowd_line_query> Lines{13};
    TCrowdSimLateAnswers<crowd_path_query> Paths{11};

    TArray<FNavigationWallEdge> Edges;
    std::vector<crowd_segment> Walls;
    std::vector<FCrowdSimCorner> Corners;
};

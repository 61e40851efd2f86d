#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "Components/InstancedStaticMeshComponent.h"
#include "CrowdSimTypes.h"
#include "CrowdSimComponents.generated.h"

/**
 * Draws people as instances of its mesh. Each keeps one index for as long as they are drawn.
 * Custom data: 0 emotion, 1 role, 2 speed in cm/s, 3 activity, 4 health, 5 cue, 6 posture, 7 gait,
 * 8 its phase, 9 clip, 10 the share of that played.
 */
UCLASS(ClassGroup = Crowd, meta = (BlueprintSpawnableComponent))
class CROWDSIM_API UCrowdSimInstancesComponent : public UInstancedStaticMeshComponent
{
    GENERATED_BODY()

public:
    UCrowdSimInstancesComponent();

    /** Whom to draw, so that each role can have its own mesh. Empty for all but External. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    TArray<ECrowdSimRole> Roles;

    /** Of the mesh, from a person's feet. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    FTransform MeshTransform;

    /** -1 if this does not draw them. */
    UFUNCTION(BlueprintPure, Category = "Crowd")
    int32 GetInstanceOfAgent(int64 Id) const;

    /** 0 for an instance that is hidden until someone new takes it. */
    UFUNCTION(BlueprintPure, Category = "Crowd")
    int64 GetAgentOfInstance(int32 Instance) const;

    void TickComponent(float DeltaTime, ELevelTick TickType,
                       FActorComponentTickFunction* ThisTickFunction) override;

private:
    bool Draws(const FCrowdSimAgent& Agent) const;
    void ReleaseInstances(const TArray<FCrowdSimAgent>& Agents, bool bIdsAreVoid);
    void Draw(const FCrowdSimAgent& Agent, int32 Instance);

    int32 Run = -1;
    TMap<int64, int32> InstanceOfAgent;
    TArray<int64> AgentOfInstance;
    TArray<bool> StillDrawn;
    TArray<FTransform> Poses;
};

/** Makes the crowd give way to its owner, such as the player or a vehicle. */
UCLASS(ClassGroup = Crowd, meta = (BlueprintSpawnableComponent))
class CROWDSIM_API UCrowdSimBodyComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    UCrowdSimBodyComponent();

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Crowd", meta = (Units = "cm"))
    float Radius = 40;

    /** From the feet up to the owner's pivot. The default suits a Character. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (Units = "cm"))
    float PivotHeight = 88;

    /** Civilians dodge a vehicle, whose Radius is half its width. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Crowd")
    ECrowdSimUnit Unit = ECrowdSimUnit::Nobody;

    /** Its id in the crowd, as Provoke and the events take it; 0 until it has one. */
    UFUNCTION(BlueprintPure, Category = "Crowd")
    int64 GetId() const
    {
        return Ids.Num() > 0 ? Ids[0] : 0;
    }

    void TickComponent(float DeltaTime, ELevelTick TickType,
                       FActorComponentTickFunction* ThisTickFunction) override;
    void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

private:
    int32 Run = -1;
    TArray<int64> Ids; // one, or none if spawning failed
};

/** Put it on a camera's actor. Detail then falls with distance from the nearest one. */
UCLASS(ClassGroup = Crowd, meta = (BlueprintSpawnableComponent))
class CROWDSIM_API UCrowdSimViewerComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    UCrowdSimViewerComponent();

    /** From edge to edge, within which nobody is spawned. Leave a margin for turning. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd", meta = (Units = "deg"))
    float FieldOfView = 160;

    /** Times the distances at which detail falls. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")
    float Zoom = 1;

    void TickComponent(float DeltaTime, ELevelTick TickType,
                       FActorComponentTickFunction* ThisTickFunction) override;
};

#include "CrowdSimComponents.h"

#include "CrowdSimSubsystem.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"

static constexpr int32 CrowdSimCustomFloats = 11;

UCrowdSimInstancesComponent::UCrowdSimInstancesComponent()
{
    PrimaryComponentTick.bCanEverTick = true;
    PrimaryComponentTick.TickGroup = TG_PostUpdateWork; // after the subsystem has stepped
    NumCustomDataFloats = CrowdSimCustomFloats;
    // People would otherwise block their own sight, and have the navigation mesh rebuilt.
    SetCollisionEnabled(ECollisionEnabled::NoCollision);
    SetCanEverAffectNavigation(false);
}

void UCrowdSimInstancesComponent::TickComponent(float DeltaTime, ELevelTick TickType,
                                                FActorComponentTickFunction* ThisTickFunction)
{
    Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
    const auto* Crowd = UWorld::GetSubsystem<UCrowdSimSubsystem>(GetWorld());
    if (!Crowd)
        return;
    if (NumCustomDataFloats < CrowdSimCustomFloats)
        SetNumCustomDataFloats(CrowdSimCustomFloats);
    ReleaseInstances(Crowd->GetAgents(), Run != Crowd->GetRun());
    Run = Crowd->GetRun();
    int32 Free = 0;
    for (const FCrowdSimAgent& Agent : Crowd->GetAgents()) {
        if (!Draws(Agent))
            continue;
        int32 Instance = GetInstanceOfAgent(Agent.Id);
        if (Instance == INDEX_NONE) {
            while (GetAgentOfInstance(Free) != 0)
                Free++;
            Instance = Free;
            InstanceOfAgent.Add(Agent.Id, Instance);
        }
        Draw(Agent, Instance);
    }
    while (GetInstanceCount() > Poses.Num())
        RemoveInstance(GetInstanceCount() - 1);
    if (Poses.Num() > 0)
        BatchUpdateInstancesTransforms(0, Poses, /*bWorldSpace=*/true,
                                       /*bMarkRenderStateDirty=*/true);
}

int32 UCrowdSimInstancesComponent::GetInstanceOfAgent(int64 Id) const
{
    const int32* Instance = InstanceOfAgent.Find(Id);
    return Instance ? *Instance : INDEX_NONE;
}

int64 UCrowdSimInstancesComponent::GetAgentOfInstance(int32 Instance) const
{
    return AgentOfInstance.IsValidIndex(Instance) ? AgentOfInstance[Instance] : 0;
}

// Removing an instance would renumber others, so those of people who have gone are only hidden.
void UCrowdSimInstancesComponent::ReleaseInstances(const TArray<FCrowdSimAgent>& Agents,
                                                   bool bIdsAreVoid)
{
    StillDrawn.Init(false, Poses.Num());
    for (const FCrowdSimAgent& Agent : Agents) {
        const int32 Instance = GetInstanceOfAgent(Agent.Id);
        if (Instance != INDEX_NONE)
            StillDrawn[Instance] = !bIdsAreVoid && Draws(Agent);
    }
    for (int32 Instance = 0; Instance < Poses.Num(); Instance++) {
        if (StillDrawn[Instance])
            continue;
        InstanceOfAgent.Remove(AgentOfInstance[Instance]);
        AgentOfInstance[Instance] = 0;
        Poses[Instance].SetScale3D(FVector::ZeroVector);
    }
    while (Poses.Num() > 0 && AgentOfInstance[Poses.Num() - 1] == 0) {
        AgentOfInstance.Pop();
        Poses.Pop();
    }
}

void UCrowdSimInstancesComponent::Draw(const FCrowdSimAgent& Agent, int32 Instance)
{
    if (Instance == Poses.Num()) {
        AgentOfInstance.Add(0);
        Poses.Add(MeshTransform);
    }
    AgentOfInstance[Instance] = Agent.Id;
    Poses[Instance] = MeshTransform * FTransform(Agent.Rotation, Agent.Location);
    while (GetInstanceCount() <= Instance)
        AddInstance(Poses[GetInstanceCount()], /*bWorldSpace=*/true);
    const float Data[CrowdSimCustomFloats] = {static_cast<float>(Agent.Emotion),
                                              static_cast<float>(Agent.Role),
                                              static_cast<float>(Agent.Velocity.Size()),
                                              static_cast<float>(Agent.Activity),
                                              static_cast<float>(Agent.Health),
                                              static_cast<float>(Agent.Cue),
                                              static_cast<float>(Agent.Posture),
                                              static_cast<float>(Agent.Gait),
                                              Agent.GaitPhase,
                                              static_cast<float>(Agent.Clip),
                                              Agent.Clip ? Agent.ClipTime / Agent.ClipLength : 0};
    SetCustomData(Instance, MakeArrayView(Data));
}

bool UCrowdSimInstancesComponent::Draws(const FCrowdSimAgent& Agent) const
{
    return Roles.Num() == 0 ? Agent.Role != ECrowdSimRole::External : Roles.Contains(Agent.Role);
}

UCrowdSimBodyComponent::UCrowdSimBodyComponent()
{
    PrimaryComponentTick.bCanEverTick = true;
    PrimaryComponentTick.TickGroup = TG_PostPhysics; // after the owner has moved
}

void UCrowdSimBodyComponent::TickComponent(float DeltaTime, ELevelTick TickType,
                                           FActorComponentTickFunction* ThisTickFunction)
{
    Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
    auto* Crowd = UWorld::GetSubsystem<UCrowdSimSubsystem>(GetWorld());
    if (!Crowd || !Crowd->GetCrowd())
        return;
    const FVector Feet = GetOwner()->GetActorLocation() + FVector(0, 0, -PivotHeight);
    const double Yaw = GetOwner()->GetActorRotation().Yaw;
    if (Run != Crowd->GetRun()) {
        FCrowdSimPerson Body;
        Body.Role = ECrowdSimRole::External;
        Body.Radius = Radius;
        Body.Unit = Unit;
        Crowd->IgnoreActor(GetOwner());
        Ids = Crowd->SpawnAgents(Body, {Feet}, Yaw);
        Run = Crowd->GetRun();
    }
    for (const int64 Id : Ids)
        Crowd->MoveAgent(Id, Feet, Yaw);
}

void UCrowdSimBodyComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
    auto* Crowd = UWorld::GetSubsystem<UCrowdSimSubsystem>(GetWorld());
    if (Crowd && Run == Crowd->GetRun())
        Crowd->RemoveAgents(Ids);
    Run = -1;
    Super::EndPlay(EndPlayReason);
}

UCrowdSimViewerComponent::UCrowdSimViewerComponent()
{
    PrimaryComponentTick.bCanEverTick = true;
}

void UCrowdSimViewerComponent::TickComponent(float DeltaTime, ELevelTick TickType,
                                             FActorComponentTickFunction* ThisTickFunction)
{
    Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
    auto* Crowd = UWorld::GetSubsystem<UCrowdSimSubsystem>(GetWorld());
    if (!Crowd || !Crowd->GetCrowd())
        return;
    crowd_viewer_def Viewer = crowd_viewer_def_default();
    Viewer.position = Crowd->GetSpace().ToCrowd(GetOwner()->GetActorLocation());
    Viewer.heading = FCrowdSimSpace::ToHeading(GetOwner()->GetActorRotation().Yaw);
    Viewer.field_of_view = -FCrowdSimSpace::ToHeading(FieldOfView);
    Viewer.zoom = Zoom;
    Crowd->See(Viewer);
}

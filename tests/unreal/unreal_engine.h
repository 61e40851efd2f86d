// The same for Unreal's objects, collision and navigation. Members whose names start with Test are
// not the engine's: they are how a test lays out the level and sees what happened.
#pragma once

#include "unreal_core.h"

#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define GENERATED_BODY()
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(name, type, parameter)                         \
    struct name {                                                                                  \
        std::function<void(type)> TestHandler = [](type) {};                                       \
        void Broadcast(type Value) const { TestHandler(Value); }                                   \
    }

template <typename T> using TObjectPtr = T*;
template <typename T> using TEnumAsByte = T;

template <typename T> struct TWeakObjectPtr {
    TWeakObjectPtr(T* In) : Object(In) {}
    bool operator==(const TWeakObjectPtr&) const = default;
    bool IsValid() const { return Object != nullptr; }
    T* Get() const { return Object; }

private:
    T* Object;
};

enum ECollisionChannel { ECC_Visibility };
enum ETickingGroup { TG_PostPhysics, TG_PostUpdateWork };
enum ELevelTick { LEVELTICK_All };
enum class EAsyncTraceType { Single };
struct EWorldType {
    enum Type { Game, PIE };
};
struct EEndPlayReason {
    enum Type { Destroyed };
};
struct ECollisionEnabled {
    enum Type { NoCollision };
};
struct ENavigationQueryResult {
    enum Type { Fail, Success };
};

class UWorld;

struct UObject {
    static inline UWorld* TestWorld = nullptr;
    virtual ~UObject() = default;
    UWorld* GetWorld() const { return TestWorld; }

    template <typename T> T* CreateDefaultSubobject(const TCHAR*)
    {
        return static_cast<T*>(Subobjects.emplace_back(std::make_unique<T>()).get());
    }

private:
    std::vector<std::unique_ptr<UObject>> Subobjects;
};

inline bool IsValid(const UObject* Test)
{
    return Test != nullptr;
}

template <typename T> T* Cast(UObject* Source)
{
    return dynamic_cast<T*>(Source);
}

// Each class names itself Super, which is what the plugin's classes then inherit.
struct UTickableWorldSubsystem : UObject {
    using Super = UTickableWorldSubsystem;
    virtual void Deinitialize() {}
    virtual void Tick(float) {}
    virtual TStatId GetStatId() const = 0;

protected:
    virtual bool DoesSupportWorldType(const EWorldType::Type) const { return true; }
};

struct UBlueprintFunctionLibrary : UObject {
};

inline std::vector<FVector> TestDebugLineEnds;

inline void DrawDebugLine(const UWorld*, const FVector&, const FVector& LineEnd, const FColor&)
{
    TestDebugLineEnds.push_back(LineEnd);
}

struct FActorComponentTickFunction {
    bool bCanEverTick = false;
    ETickingGroup TickGroup = TG_PostPhysics;
};

struct USceneComponent;

class AActor : public UObject
{
public:
    using Super = AActor;
    FVector GetActorLocation() const { return TestLocation; }
    FRotator GetActorRotation() const { return TestRotation; }
    FVector GetActorForwardVector() const { return TestRotation.Vector(); }
    FVector GetActorRightVector() const { return FRotator(0, TestRotation.Yaw + 90, 0).Vector(); }
    virtual void BeginPlay() {}
    virtual void Tick(float) {}
    virtual void EndPlay(const EEndPlayReason::Type) {}

    FActorComponentTickFunction PrimaryActorTick;
    TObjectPtr<USceneComponent> RootComponent = nullptr;
    FVector TestLocation = FVector::ZeroVector;
    FRotator TestRotation = FRotator::ZeroRotator;
};

struct UActorComponent : UObject {
    using Super = UActorComponent;
    AActor* GetOwner() const { return TestOwner; }
    void SetCanEverAffectNavigation(bool) {}
    virtual void TickComponent(float, ELevelTick, FActorComponentTickFunction*) {}
    virtual void EndPlay(const EEndPlayReason::Type) {}

    FActorComponentTickFunction PrimaryComponentTick;
    AActor* TestOwner = nullptr;
};

struct USceneComponent : UActorComponent {
};

struct UInstancedStaticMeshComponent : USceneComponent {
    void SetCollisionEnabled(ECollisionEnabled::Type) {}
    int32 GetInstanceCount() const { return static_cast<int32>(TestInstances.size()); }
    void AddInstance(const FTransform& InstanceTransform, bool)
    {
        TestInstances.push_back(InstanceTransform);
        TestData.emplace_back(static_cast<size_t>(NumCustomDataFloats));
    }
    // Those after it move down.
    void RemoveInstance(int32 InstanceIndex)
    {
        TestInstances.erase(TestInstances.begin() + InstanceIndex);
        TestData.erase(TestData.begin() + InstanceIndex);
    }
    void SetNumCustomDataFloats(int32 Count)
    {
        NumCustomDataFloats = Count;
        TestData.assign(TestData.size(), std::vector<float>(static_cast<size_t>(Count)));
    }
    void SetCustomData(int32 InstanceIndex, TArrayView<const float> Floats)
    {
        std::vector<float>& Kept = TestData.at(static_cast<size_t>(InstanceIndex));
        std::copy_n(Floats.Data, std::min(Floats.Count, Kept.size()), Kept.begin());
    }
    void BatchUpdateInstancesTransforms(int32 Start, const TArray<FTransform>& Transforms, bool,
                                        bool)
    {
        for (const FTransform& Each : Transforms)
            TestInstances.at(static_cast<size_t>(Start++)) = Each;
    }

    int32 NumCustomDataFloats = 0;
    std::vector<FTransform> TestInstances;
    std::vector<std::vector<float>> TestData;
};

#define SCENE_QUERY_STAT(name) #name, TStatId()
struct FCollisionQueryParams {
    FCollisionQueryParams(const char*, TStatId, bool) {}
    void AddIgnoredActor(const AActor* InIgnoreActor) { TestIgnored.Add(InIgnoreActor); }
    void ClearIgnoredActors() { TestIgnored.Reset(); }
    TArray<const AActor*> TestIgnored;
};

struct FCollisionResponseParams {
    static FCollisionResponseParams DefaultResponseParam;
};
inline FCollisionResponseParams FCollisionResponseParams::DefaultResponseParam;

struct FHitResult {
    bool bBlockingHit;
};

struct FTraceHandle {
};

struct FTraceDatum {
    TArray<FHitResult> OutHits;
    uint32 UserData;
};
using FTraceDelegate = TDelegate<const FTraceHandle&, FTraceDatum&>;

using NavNodeRef = uint64;
#define INVALID_NAVQUERYID uint32(0)

struct FNavLocation {
    FVector Location = FVector::ZeroVector;
    NavNodeRef NodeRef = 0;
};

struct FNavPathPoint {
    FVector Location;
    uint32 Flags = 0;
};

// Detour's flag for the point at which a link starts.
struct FNavMeshNodeFlags {
    static constexpr uint32 TestLink = 4;
    explicit FNavMeshNodeFlags(uint32 Flags) : PathFlags(static_cast<uint8>(Flags)) {}
    bool IsNavLink() const { return (PathFlags & TestLink) != 0; }
    uint8 PathFlags;
};

struct FNavigationPath {
    const TArray<FNavPathPoint>& GetPathPoints() const { return TestPoints; }
    TArray<FNavPathPoint> TestPoints;
};
using FNavPathSharedPtr = TSharedPtr<FNavigationPath>;
using FNavPathQueryDelegate = TDelegate<uint32, ENavigationQueryResult::Type, FNavPathSharedPtr>;

struct FNavigationWallEdge {
    FVector Start, End;
};

struct FNavAgentProperties {
    float AgentRadius = 35;
};

struct FNavPoly {
    NavNodeRef Ref;
};

struct ANavigationData : AActor {
    FNavAgentProperties GetConfig() const { return {}; }
};

// Rectangles whose height may vary along X, and a link from the first to the second. As in Detour,
// a path has a point at each end of a link, but none where the slope changes.
struct ARecastNavMesh : ANavigationData {
    bool ProjectPoint(const FVector& Point, FNavLocation& OutLocation, const FVector& Extent) const
    {
        double Least = INFINITY;
        for (size_t Index = 0; Index < TestBanks.size(); Index++) {
            const auto& [Low, High] = TestBanks[Index];
            const double X = std::clamp(Point.X, Low.X, High.X);
            const FVector Nearest(X, std::clamp(Point.Y, Low.Y, High.Y), Low.Z + TestRise(X));
            if (FVector::Dist(Nearest, Point) < Least) {
                Least = FVector::Dist(Nearest, Point);
                OutLocation = {Nearest, Index};
            }
        }
        return Least <= Extent.X;
    }

    int32 GetNavMeshTilesCount() const { return static_cast<int32>(TestBanks.size()); }

    bool GetPolysInTile(int32 Tile, TArray<FNavPoly>& Polygons) const
    {
        Polygons.Add({static_cast<NavNodeRef>(Tile)});
        return Tile < GetNavMeshTilesCount();
    }

    bool GetPolyVerts(NavNodeRef Polygon, TArray<FVector>& OutVerts) const
    {
        const auto& [Low, High] = TestBanks[Polygon];
        for (const FVector& Corner : {Low, {High.X, Low.Y, 0}, High, {Low.X, High.Y, 0}})
            OutVerts.Add({Corner.X, Corner.Y, Low.Z + TestRise(Corner.X)});
        return true;
    }

    bool GetPolyCenter(NavNodeRef Polygon, FVector& OutCenter) const
    {
        return OutCenter = (TestBanks[Polygon].first + TestBanks[Polygon].second) * 0.5, true;
    }

    bool FindEdges(NavNodeRef Polygon, FVector, FVector::FReal, const void*,
                   TArray<FNavigationWallEdge>& OutEdges) const
    {
        const auto& [Low, High] = TestBanks[Polygon];
        const FVector A(High.X, Low.Y, Low.Z), B(Low.X, High.Y, Low.Z);
        OutEdges = {{Low, A}, {A, High}, {High, B}, {B, Low}};
        return true;
    }

    TArray<FNavPathPoint> TestPath(const FVector& Start, const FVector& End) const
    {
        FNavLocation From, To;
        ProjectPoint(Start, From, FVector::ZeroVector);
        ProjectPoint(End, To, FVector::ZeroVector);
        if (From.NodeRef == To.NodeRef)
            return {{Start}, {End}};
        return {{Start}, {TestLink[0], FNavMeshNodeFlags::TestLink}, {TestLink[1]}, {End}};
    }

    std::vector<std::pair<FVector, FVector>> TestBanks;
    std::vector<FVector> TestLink;
    std::function<double(double)> TestRise = [](double) { return 0; };
};

struct FPathFindingQuery {
    FPathFindingQuery(const UObject*, const ANavigationData&, const FVector& Start,
                      const FVector& End)
        : StartLocation(Start), EndLocation(End)
    {
    }
    FVector StartLocation, EndLocation;
};

class UWorld : public UObject
{
public:
    template <typename T> static T* GetSubsystem(const UWorld* World)
    {
        return Cast<T>(World->TestSubsystem);
    }

    FTraceHandle AsyncLineTraceByChannel(EAsyncTraceType, const FVector& Start, const FVector& End,
                                         ECollisionChannel, const FCollisionQueryParams& Params,
                                         const FCollisionResponseParams&,
                                         const FTraceDelegate* InDelegate, uint32 UserData)
    {
        FTraceDatum Datum = {{}, UserData};
        if (LineTraceTestByChannel(Start, End, ECC_Visibility, Params))
            Datum.OutHits.Add({true});
        TestNextFrame.emplace_back(
            [Delegate = *InDelegate, Datum]() mutable { Delegate.ExecuteIfBound({}, Datum); });
        return {};
    }

    bool LineTraceTestByChannel(const FVector& Start, const FVector& End, ECollisionChannel,
                                const FCollisionQueryParams& Params) const
    {
        return TestBlocks(Start, End) || std::ranges::any_of(TestBulky, [&](const AActor* Actor) {
                   const FVector At = Actor->GetActorLocation();
                   return !Params.TestIgnored.Contains(Actor) && (Start.Y > At.Y) != (End.Y > At.Y);
               });
    }

    // Actors that block the channel, as a vehicle does, and are as wide as the level along X.
    std::vector<const AActor*> TestBulky;
    UObject* TestSubsystem = nullptr;
    ANavigationData* TestNavMesh = nullptr;
    std::function<bool(FVector, FVector)> TestBlocks = [](FVector, FVector) { return false; };
    std::vector<std::function<void()>> TestNextFrame;
};

class UNavigationSystemV1 : public UObject
{
public:
    ANavigationData* GetDefaultNavDataInstance() const { return GetWorld()->TestNavMesh; }

    uint32 FindPathAsync(const FNavAgentProperties&, FPathFindingQuery Query,
                         const FNavPathQueryDelegate& ResultDelegate)
    {
        const FNavPathSharedPtr Path = MakeShared<FNavigationPath>();
        Path->TestPoints = Cast<ARecastNavMesh>(GetDefaultNavDataInstance())
                               ->TestPath(Query.StartLocation, Query.EndLocation);
        GetWorld()->TestNextFrame.emplace_back(
            [=] { ResultDelegate.ExecuteIfBound(1, ENavigationQueryResult::Success, Path); });
        return 1;
    }
};

namespace FNavigationSystem
{
template <typename T> T* GetCurrent(UWorld*)
{
    static T System;
    return &System;
}
} // namespace FNavigationSystem

#pragma once

#include "CoreMinimal.h"
#include "CrowdSimTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "CrowdSimSubsystem.generated.h"

class AActor;
class FCrowdSimHost;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FCrowdSimEventSignature, const FCrowdSimEvent&, Event);

/** A level's crowd, for the game thread. A refused call changes nothing, and is logged. */
UCLASS()
class CROWDSIM_API UCrowdSimSubsystem : public UTickableWorldSubsystem
{
    GENERATED_BODY()

public:
    /** Every event, of whatever kind. Handlers may call this subsystem. */
    UPROPERTY(BlueprintAssignable, Category = "Crowd")
    FCrowdSimEventSignature OnEvent;

    UPROPERTY(BlueprintAssignable, Category = "Crowd")
    FCrowdSimEventSignature OnShout;

    UPROPERTY(BlueprintAssignable, Category = "Crowd")
    FCrowdSimEventSignature OnThrow;

    UPROPERTY(BlueprintAssignable, Category = "Crowd")
    FCrowdSimEventSignature OnEmotionChanged;

    UPROPERTY(BlueprintAssignable, Category = "Crowd")
    FCrowdSimEventSignature OnWeaponHit;

    /** Replaces the crowd, and voids all ids. Spawning starts a default one if none was started. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    bool StartCrowd(const FCrowdSimSettings& Settings, FVector Origin);

    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void StopCrowd();

    /** All or none. Each is put on the navigation mesh, if that is near. Returns their ids. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    TArray<int64> SpawnAgents(const FCrowdSimPerson& Person, const TArray<FVector>& Locations,
                              double Yaw);

    /** Free places to spawn at. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    TArray<FVector> Scatter(FVector Centre, double Radius, int32 Count);

    /** Here and below, those who have already gone are passed over. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void RemoveAgents(const TArray<int64>& Ids);

    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void SetGoal(const TArray<int64>& Ids, FVector Goal);

    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void SetStance(const TArray<int64>& Ids, ECrowdSimStance Stance);

    /** In kg cm/s, as for AddImpulse: 4,000 makes an adult stumble, and 16,500 knocks one down. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void Push(const TArray<int64>& Ids, FVector Impulse);

    /** Gunfire is reported at the shooter. Only an explosion has a LethalRadius. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void ReportIncident(ECrowdSimIncident Kind, FVector Location, ECrowdSimMagnitude Size,
                        double LethalRadius);

    /** One of the model's "stimuli", such as "scream". Strength is from 0 to 1. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void RaiseStimulus(const FString& Name, FVector Location, float Strength);

    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void ReportHit(int64 Id, ECrowdSimMagnitude Size);

    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void SetAtmosphere(ECrowdSimAtmosphere Atmosphere);

    /** Moves an External agent, and teleports any other. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    bool MoveAgent(int64 Id, FVector Location, double Yaw);

    /** Ends the action that an event of kind Action began. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    bool FinishAction(int64 Id, int32 Action, bool bSucceeded);

    /** A Radius or Duration of 0 keeps the preset's. Returns the weapon's id, or 0. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    int64 DeployWeapon(const FString& Preset, FVector Location, FVector Target, double Radius,
                       float Duration);

    /** The same, reaching Height above and below its line of fire. 0 keeps the preset's. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    int64 DeployWeaponWithHeight(const FString& Preset, FVector Location, FVector Target,
                                 double Radius, double Height, float Duration);

    /** False once the weapon has stopped. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    bool AimWeapon(int64 Weapon, FVector Location, FVector Target);

    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void StopWeapon(int64 Weapon);

    /** Impulse is a shove's, in kg cm/s; 0 is the usual one. Report aiming in every frame. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    bool Provoke(ECrowdApiProvocation Kind, int64 Id, int64 By, double Impulse);

    /** Takes them over, and has them go there and face that way. Arrived tells when they have. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void SendToMark(const TArray<int64>& Ids, FVector Location, double Yaw);

    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void HandBack(const TArray<int64>& Ids);

    /** One of the model's "clips", such as "wave". */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void PlayClip(const TArray<int64>& Ids, const FString& Clip);

    /** Any field by its name, in the library's own axes and units. A number is in X. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    bool GetField(int64 Id, const FString& Field, FVector& Value);

    UFUNCTION(BlueprintCallable, Category = "Crowd")
    bool SetField(const TArray<int64>& Ids, const FString& Field, FVector Value);

    /** For a field that is an id, a label or a choice. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    bool GetWholeField(int64 Id, const FString& Field, int64& Value);

    UFUNCTION(BlueprintCallable, Category = "Crowd")
    bool SetWholeField(const TArray<int64>& Ids, const FString& Field, int64 Value);

    /** Built-in acts that unsettle by Target, from 0 to 1, for the node SpawnCast. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    TArray<FCrowdApiAct> ChooseCast(double Target, int32 Count, int32 Seed);

    /** For one frame, round a point. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void DrawDebugLines(ECrowdApiSketch Sketch, FVector Centre, double Radius);

    /** Moves the crowd's origin to below or above this point, to keep within 8 km of it. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    bool ShiftOrigin(FVector Location);

    /** Between a point of the level and one for the nodes of the whole API. */
    UFUNCTION(BlueprintPure, Category = "Crowd")
    FVector ToCrowd(FVector Location) const;

    UFUNCTION(BlueprintPure, Category = "Crowd")
    FVector ToLevel(FVector Point) const;

    /** Call after the navigation mesh has been rebuilt. */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void GeometryChanged();

    /** From now on its collision stops neither sight nor weapons. For one that stands for a person.
     */
    UFUNCTION(BlueprintCallable, Category = "Crowd")
    void IgnoreActor(const AActor* Actor);

    /** As behaviour trees spell it. Empty if there is no such activity. */
    UFUNCTION(BlueprintPure, Category = "Crowd")
    FString GetActivityName(int32 Activity) const;

    /** What may be a mistake in the scenario or in a map. Each was also logged. */
    UFUNCTION(BlueprintPure, Category = "Crowd")
    TArray<FString> GetWarnings() const;

    /** People who are due, but whom their source has no room for yet. */
    UFUNCTION(BlueprintPure, Category = "Crowd")
    int64 GetWaiting() const;

    /** A place on the globe, at about the origin's height. False if the map has no longitude. */
    UFUNCTION(BlueprintPure, Category = "Crowd")
    bool FromLonLat(double Longitude, double Latitude, FVector& Location) const;

    /** Everyone, as of the latest frame. */
    UFUNCTION(BlueprintPure, Category = "Crowd")
    const TArray<FCrowdSimAgent>& GetAgents() const
    {
        return Agents;
    }

    /** For the whole C API. Null unless a crowd is running. */
    crowd_world* GetCrowd() const
    {
        return Crowd;
    }

    const FCrowdSimSpace& GetSpace() const
    {
        return Space;
    }

    /** Another number for each crowd, so that whoever holds ids can tell when they are void. */
    int32 GetRun() const
    {
        return Run;
    }

    /** For this frame; the viewer component calls it. */
    void See(const crowd_viewer_def& Viewer);

    bool EnsureStarted();

    /** Logs a refusal. */
    bool Succeeded(crowd_status Status) const;

    void Deinitialize() override;
    void Tick(float DeltaTime) override;
    TStatId GetStatId() const override;

protected:
    bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;

private:
    struct FRow {
        crowd_agent_id Id;
        crowd_vec3 Position;
        crowd_vec2 Velocity;
        float Heading, Pressure, GaitPhase, Stride, TurnRate, HeadTurn, ClipTime, ClipLength;
        uint8 Role, Emotion, Activity, Health, Cue, Posture, Gait, Clip, Detail;
    };

    bool FindField(const FString& Name, bool bIsWhole, crowd_column& Column);
    bool Read(int64 Id, crowd_column Column);
    void ShowViewers();
    bool Write(int64 Id, crowd_column Column);
    void ReadAgents();
    void BroadcastEvents();
    void Broadcast(const crowd_event& Raw);

    crowd_world* Crowd = nullptr;
    int32 Run = 0;
    FCrowdSimSpace Space;
    TSharedPtr<FCrowdSimHost> Host;
    TArray<TWeakObjectPtr<const AActor>> Ignored;
    TArray<crowd_event> Overflowed; // older than those in the library's queue
    TArray<crowd_viewer_def> Viewers;
    bool bHadViewers = false;
    TArray<FRow> Rows;
    TArray<FCrowdSimAgent> Agents;
};

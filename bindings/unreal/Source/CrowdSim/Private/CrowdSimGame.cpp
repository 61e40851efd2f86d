// The subsystem's calls for the player, scripts, viewers and debugging.
#include "CrowdSimHost.h"
#include "CrowdSimSubsystem.h"
#include "DrawDebugHelpers.h"
#include "Generated/CrowdSimConversions.h"

#include <cstring>

bool UCrowdSimSubsystem::Provoke(ECrowdApiProvocation Kind, int64 Id, int64 By, double Impulse)
{
    crowd_provocation_def Def = crowd_provocation_def_default();
    Def.kind = static_cast<uint32_t>(Kind);
    Def.agent = static_cast<crowd_agent_id>(Id);
    Def.by = static_cast<crowd_agent_id>(By);
    Def.impulse = Impulse > 0 ? FCrowdSimSpace::ToMetres(Impulse) : CROWD_AUTO;
    return Crowd && Succeeded(crowd_provoke(Crowd, &Def));
}

void UCrowdSimSubsystem::SendToMark(const TArray<int64>& Ids, FVector Location, double Yaw)
{
    crowd_vec3 Mark = Space.ToCrowd(Crowd ? Host->OnGround(Location) : Location);
    crowd_vec2 Facing = FCrowdSimSpace().ToGround(FRotator(0, Yaw, 0).Vector());
    for (const int64 Id : Ids) {
        Write(Id, {CROWD_FIELD_MARK_FACING, CROWD_TYPE_VEC2, &Facing, 0});
        Write(Id, {CROWD_FIELD_MARK, CROWD_TYPE_VEC3, &Mark, 0});
    }
}

void UCrowdSimSubsystem::HandBack(const TArray<int64>& Ids)
{
    SetWholeField(Ids, TEXT("directed"), CROWD_DIRECTED_FREE);
}

void UCrowdSimSubsystem::PlayClip(const TArray<int64>& Ids, const FString& Clip)
{
    uint32_t Number = 0;
    if (Crowd && Succeeded(crowd_lookup(Crowd, CROWD_NAMES_CLIP, TCHAR_TO_UTF8(*Clip), &Number)))
        SetWholeField(Ids, TEXT("clip"), Number);
}

bool UCrowdSimSubsystem::FindField(const FString& Name, bool bIsWhole, crowd_column& Column)
{
    crowd_field_info Info = {};
    Info.size = sizeof Info;
    for (uint32_t Index = 0, Count = crowd_field_count(Crowd); Index < Count; Index++) {
        if (Succeeded(crowd_get_field(Crowd, Index, &Info)) &&
            std::strcmp(Info.name, TCHAR_TO_UTF8(*Name)) == 0 &&
            (Info.type <= CROWD_TYPE_U64) == bIsWhole) {
            Column.field = Info.field;
            Column.type = Info.type;
            return true;
        }
    }
    UE_LOG(LogCrowdSim, Error, TEXT("There is no field %s of the type that this node takes."),
           *Name);
    return false;
}

bool UCrowdSimSubsystem::GetField(int64 Id, const FString& Field, FVector& Value)
{
    crowd_vec3 Raw = {};
    crowd_column Column = {0, 0, &Raw, 0};
    const bool bIsRead = FindField(Field, false, Column) && Read(Id, Column);
    Value = FVector(Raw.x, Raw.y, Raw.z);
    return bIsRead;
}

bool UCrowdSimSubsystem::SetField(const TArray<int64>& Ids, const FString& Field, FVector Value)
{
    crowd_vec3 Raw = {static_cast<float>(Value.X), static_cast<float>(Value.Y),
                      static_cast<float>(Value.Z)};
    crowd_column Column = {0, 0, &Raw, 0};
    if (!FindField(Field, false, Column))
        return false;
    bool bAreWritten = true;
    for (const int64 Id : Ids)
        bAreWritten &= Write(Id, Column);
    return bAreWritten;
}

// Every platform of the engine's has a number's low bytes first.
bool UCrowdSimSubsystem::GetWholeField(int64 Id, const FString& Field, int64& Value)
{
    Value = 0;
    crowd_column Column = {0, 0, &Value, 0};
    return FindField(Field, true, Column) && Read(Id, Column);
}

bool UCrowdSimSubsystem::SetWholeField(const TArray<int64>& Ids, const FString& Field, int64 Value)
{
    crowd_column Column = {0, 0, &Value, 0};
    if (!FindField(Field, true, Column))
        return false;
    if (Column.type != CROWD_TYPE_U64 &&
        static_cast<uint64>(Value) >> (Column.type == CROWD_TYPE_U8 ? 8 : 32)) {
        UE_LOG(LogCrowdSim, Error, TEXT("The field %s cannot hold that number."), *Field);
        return false;
    }
    bool bAreWritten = true;
    for (const int64 Id : Ids)
        bAreWritten &= Write(Id, Column);
    return bAreWritten;
}

TArray<FCrowdApiAct> UCrowdSimSubsystem::ChooseCast(double Target, int32 Count, int32 Seed)
{
    char Reason[1024] = "";
    crowd_ratings_def Table = crowd_ratings_def_default();
    crowd_cast_def Def = crowd_cast_def_default();
    Def.error = Table.error = Reason;
    Def.error_capacity = Table.error_capacity = sizeof Reason;
    Def.target = Target;
    Def.count = static_cast<uint32_t>(Count);
    Def.seed = static_cast<uint64_t>(Seed);
    std::vector<uint32_t> Chosen(CROWD_MAX_CAST);
    crowd_ratings* Ratings = nullptr;
    TArray<FCrowdApiAct> Acts;
    if (crowd_ratings_load(&Table, &Ratings) != CROWD_OK ||
        crowd_cast(Ratings, &Def, Chosen.data(), nullptr) != CROWD_OK) {
        UE_LOG(LogCrowdSim, Error, TEXT("%s"), UTF8_TO_TCHAR(Reason));
        Def.count = 0;
    }
    CrowdSimMarshal::FKeep Keep;
    for (uint32_t Index = 0; Index < Def.count; Index++) {
        crowd_act Act = {};
        Act.size = sizeof Act;
        crowd_ratings_get(Ratings, Chosen[Index], &Act);
        Take(Keep, Act, Acts.AddDefaulted_GetRef());
    }
    crowd_ratings_destroy(Ratings);
    return Acts;
}

void UCrowdSimSubsystem::DrawDebugLines(ECrowdApiSketch Sketch, FVector Centre, double Radius)
{
    const FColor Colours[] = {FColor::Green, FColor::Yellow, FColor::Red, FColor::Cyan};
    FCrowdApiFilter Near;
    Near.Centre = FVector2D(ToCrowd(Centre).X, ToCrowd(Centre).Y);
    Near.Radius = FCrowdSimSpace::ToMetres(Radius);
    TArray<FCrowdApiDebugLine> Lines;
    if (!Crowd || !UCrowdSimApi::ListDebugLines(this, Sketch, Near, Lines))
        return;
    for (const FCrowdApiDebugLine& Line : Lines)
        DrawDebugLine(GetWorld(), ToLevel(Line.From), ToLevel(Line.To),
                      Colours[static_cast<int>(Sketch)]);
}

bool UCrowdSimSubsystem::ShiftOrigin(FVector Location)
{
    const crowd_vec2 To = Space.ToGround(Location);
    if (!Crowd || !Succeeded(crowd_shift_origin(Crowd, &To)))
        return false;
    Space.Origin = Space.ToUnreal({To.x, To.y, 0});
    Host->ShiftOrigin(To);
    const auto Shift = [To](crowd_vec3& Point) {
        Point = {Point.x - To.x, Point.y - To.y, Point.z};
    };
    for (int32 Index = 0; Index < Viewers.Num(); Index++)
        Shift(Viewers[Index].position);
    for (int32 Index = 0; Index < Overflowed.Num(); Index++) {
        Shift(Overflowed[Index].position);
        Shift(Overflowed[Index].target);
    }
    return true;
}

FVector UCrowdSimSubsystem::ToCrowd(FVector Location) const
{
    const crowd_vec3 Point = Space.ToCrowd(Location);
    return FVector(Point.x, Point.y, Point.z);
}

FVector UCrowdSimSubsystem::ToLevel(FVector Point) const
{
    return Space.ToUnreal(
        {static_cast<float>(Point.X), static_cast<float>(Point.Y), static_cast<float>(Point.Z)});
}

void UCrowdSimSubsystem::See(const crowd_viewer_def& Viewer)
{
    if (Viewers.Num() < CROWD_MAX_VIEWERS)
        Viewers.Add(Viewer);
}

// A scenario's own viewers stay until a component takes their place.
void UCrowdSimSubsystem::ShowViewers()
{
    if (bHadViewers || Viewers.Num() > 0)
        Succeeded(
            crowd_set_viewers(Crowd, Viewers.GetData(), static_cast<uint32_t>(Viewers.Num())));
    bHadViewers = Viewers.Num() > 0;
    Viewers.Reset();
}

// Between Blueprint values and C's, for the generated nodes. No axis or unit changes here.
#pragma once

#include "CoreMinimal.h"

#include <crowdsim/crowdsim.h>

#include <algorithm>
#include <memory>
#include <type_traits>
#include <vector>

namespace CrowdSimMarshal
{
// Holds the text and the arrays that a C struct points to. Every conversion takes it, so that the
// templates here also find those that are generated.
struct FKeep {
    std::vector<std::shared_ptr<void>> Held;
};

template <typename T> constexpr bool bIsNumber = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <typename TOurs, typename TRaw, typename = std::enable_if_t<bIsNumber<TOurs>>>
void Put(FKeep&, TOurs Ours, TRaw& Raw)
{
    Raw = static_cast<TRaw>(Ours);
}

template <typename TRaw, typename TOurs, typename = std::enable_if_t<bIsNumber<TRaw>>>
void Take(FKeep&, TRaw Raw, TOurs& Ours)
{
    Ours = static_cast<TOurs>(Raw);
}

inline void Put(FKeep&, const FVector& Ours, crowd_vec3& Raw)
{
    Raw = {static_cast<float>(Ours.X), static_cast<float>(Ours.Y), static_cast<float>(Ours.Z)};
}

inline void Take(FKeep&, crowd_vec3 Raw, FVector& Ours)
{
    Ours = FVector(Raw.x, Raw.y, Raw.z);
}

inline void Put(FKeep&, const FVector2D& Ours, crowd_vec2& Raw)
{
    Raw = {static_cast<float>(Ours.X), static_cast<float>(Ours.Y)};
}

inline void Take(FKeep&, crowd_vec2 Raw, FVector2D& Ours)
{
    Ours = FVector2D(Raw.x, Raw.y);
}

inline void Put(FKeep& Keep, const FString& Ours, const char*& Raw)
{
    const auto Text = std::make_shared<FTCHARToUTF8>(*Ours);
    Keep.Held.push_back(Text);
    Raw = Ours.IsEmpty() ? nullptr : Text->Get();
}

inline void Take(FKeep&, const char* Raw, FString& Ours)
{
    Ours = Raw ? FString(UTF8_TO_TCHAR(Raw)) : FString();
}

template <typename TOurs, typename TRaw>
uint32_t PutAll(FKeep& Keep, const TArray<TOurs>& Ours, const TRaw*& Raw)
{
    const auto Items = std::make_shared<std::vector<TRaw>>();
    Keep.Held.push_back(Items);
    for (const TOurs& Each : Ours)
        Put(Keep, Each, Items->emplace_back());
    Raw = Items->empty() ? nullptr : Items->data();
    return static_cast<uint32_t>(Items->size());
}

template <typename TRaw, typename TOurs>
void TakeAll(FKeep& Keep, const TRaw* Raw, size_t Count, TArray<TOurs>& Ours)
{
    Ours.Reset();
    for (size_t Index = 0; Raw && Index < Count; Index++)
        Take(Keep, Raw[Index], Ours.AddDefaulted_GetRef());
}

inline void TakeAll(FKeep& Keep, const char* Raw, size_t, FString& Ours)
{
    Take(Keep, Raw, Ours);
}

// The library refuses more than a world can hold, and writes nothing then.
inline size_t Affordable(uint32_t Count)
{
    return Count <= 1U << 24 ? Count : 0;
}

// Asks how many there are, and then for them all.
template <typename TItem, typename TCount, typename TOurs, typename TCall>
crowd_status ListAll(FKeep& Keep, TOurs& Ours, TCall Call)
{
    TCount Count = 0;
    crowd_status Status = Call(nullptr, 0, &Count);
    std::vector<TItem> Items(Count + 1);
    if (Status == CROWD_OK)
        Status = Call(Items.data(), Count, &Count);
    if (Status == CROWD_OK)
        TakeAll(Keep, Items.data(), std::min<size_t>(Count, Items.size()), Ours);
    return Status;
}
} // namespace CrowdSimMarshal

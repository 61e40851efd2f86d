namespace CrowdSim
{
    /// <summary>What there is to draw of one person, in the library's axes; see CrowdSpace.</summary>
    public struct CrowdAgent
    {
        [AgentField(Field.Id)] public ulong Id;
        [AgentField(Field.DrawnPosition)] public Vec3 Position;
        [AgentField(Field.DrawnHeading)] public float Heading;
        [AgentField(Field.Velocity)] public Vec2 Velocity;
        [AgentField(Field.Role)] public byte RoleNumber;
        [AgentField(Field.Emotion)] public byte EmotionNumber;

        /// <summary>See Names.Activity.</summary>
        [AgentField(Field.Activity)] public byte Activity;
        [AgentField(Field.Health)] public byte HealthNumber;
        [AgentField(Field.Cue)] public byte CueNumber;
        [AgentField(Field.Posture)] public byte PostureNumber;

        /// <summary>N on the chest.</summary>
        [AgentField(Field.Pressure)] public float Pressure;

        [AgentField(Field.Gait)] public byte GaitNumber;

        /// <summary>From 0 to 1. The left foot lands at 0, and the right at 0.5.</summary>
        [AgentField(Field.GaitPhase)] public float GaitPhase;

        /// <summary>Metres that the body goes in one round of that phase.</summary>
        [AgentField(Field.Stride)] public float Stride;

        /// <summary>This and the next are in radians to the left.</summary>
        [AgentField(Field.TurnRate)] public float TurnRate;
        [AgentField(Field.HeadTurn)] public float HeadTurn;

        /// <summary>The gesture being played, or 0; see Names.Clip.</summary>
        [AgentField(Field.Clip)] public byte Clip;
        [AgentField(Field.ClipTime)] public float ClipTime;
        [AgentField(Field.ClipLength)] public float ClipLength;
        [AgentField(Field.Detail)] public byte DetailNumber;

        public Gait Gait => (Gait)GaitNumber;
        public Detail Detail => (Detail)DetailNumber;
        public Role Role => (Role)RoleNumber;
        public Emotion Emotion => (Emotion)EmotionNumber;
        public Health Health => (Health)HealthNumber;
        public Cue Cue => (Cue)CueNumber;
        public Posture Posture => (Posture)PostureNumber;
    }
}

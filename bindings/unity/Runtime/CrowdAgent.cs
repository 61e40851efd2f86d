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

        public Role Role => (Role)RoleNumber;
        public Emotion Emotion => (Emotion)EmotionNumber;
        public Health Health => (Health)HealthNumber;
        public Cue Cue => (Cue)CueNumber;
        public Posture Posture => (Posture)PostureNumber;
    }
}

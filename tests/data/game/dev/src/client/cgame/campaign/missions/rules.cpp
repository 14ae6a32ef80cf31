// Made up for the tests.
const float RADAR_BASERANGE = 30.0f;
static const float HAPPINESS_SUBVERSION_LOSS = -0.1f;
const int DETECTION_INTERVAL = (DateTime::SECONDS_PER_HOUR / 4);

// Made up for the tests.
#define FINAL_OVERALL_INTEREST 500
#define MAX_UFOONGEOSCAPE	(2 * 6)
#define MAX_CREDITS lookUpLimit()
extern const float RADAR_BASERANGE;

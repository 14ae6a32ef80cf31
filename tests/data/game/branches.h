// Made up, as a seed for fuzzing the conditions around constants.
#ifndef BRANCHES_H
#define BRANCHES_H
#define HARD_MODE 1
#if 0
#define FINAL_OVERALL_INTEREST 1000
#elif defined(HARD_MODE) && HARD_MODE >= 1
#define FINAL_OVERALL_INTEREST (300 + \
	50)
#else
#define FINAL_OVERALL_INTEREST 400
#endif
#ifdef DEBUG
#undef HARD_MODE
static const float RADAR_BASERANGE = 180.0f; /* sees all */
#else
static const float RADAR_BASERANGE = 24.0f * HARD_MODE;
#endif
typedef struct salary_s { int base[5]; int adminInitial; } salary_t;
#endif

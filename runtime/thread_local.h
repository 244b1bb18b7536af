/* What the start-up code does for the main thread, about which the loader does not call back. */
#ifndef EHC_RUNTIME_THREAD_LOCAL_H
#define EHC_RUNTIME_THREAD_LOCAL_H

typedef void Initialiser(void);

/* Calls each entry that is not null. */
void _initterm(Initialiser *const *first, Initialiser *const *end);

void __dyn_tls_on_demand_init(void);
void __destroy_thread_locals(void);

#endif

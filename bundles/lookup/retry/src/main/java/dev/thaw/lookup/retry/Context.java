package dev.thaw.lookup.retry;

import dev.thaw.lookup.LookupMeter;
import dev.thaw.lookup.RetryClassifier;

/** What the parts of one open lookup share. */
record Context(Policy policy, RetryClassifier classifier, LookupMeter meter, Scheduler scheduler) {}

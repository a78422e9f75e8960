/** A source, a step and a retry classifier for Thaw, and two ways to use its DeleteReader. */
@NullMarked
package com.example.plugin;

import org.jspecify.annotations.NullMarked;

package dev.thaw.pipeline.engine;

import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import dev.thaw.swap.Lease;
import dev.thaw.swap.Providers;

/** A way to get the provider of a part, which may be absent. */
interface Lessor {
  /** Takes an absent provider for a mistyped name. */
  Lessor IMPATIENT =
      new Lessor() {
        @Override
        public <T> Lease<T> lease(Providers<T> providers, Plan.Part part) {
          return providers
              .tryLease(Providers.named(part.provider()))
              .orElseThrow(() ->
                  new ThawException(
                      "There is no %s named %s. %s"
                          .formatted(
                              part.kind(),
                              part.provider(),
                              Names.suggest(part.provider(), providers.names()))));
        }
      };

  <T> Lease<T> lease(Providers<T> providers, Plan.Part part) throws InterruptedException;
}

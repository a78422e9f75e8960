package dev.thaw.itest.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.BridgeInternal;
import com.azure.cosmos.implementation.CosmosError;
import com.azure.cosmos.implementation.RequestRateTooLargeException;
import com.google.api.gax.grpc.GrpcStatusCode;
import com.google.api.gax.rpc.ApiException;
import com.google.api.gax.rpc.ApiExceptionFactory;
import com.google.cloud.firestore.FirestoreException;
import com.google.cloud.spanner.SpannerException;
import com.google.cloud.spanner.SpannerExceptionFactory;
import com.google.protobuf.Any;
import com.google.rpc.RetryInfo;
import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Verdict;
import dev.thaw.lookup.bigtable.BigtableClassifier;
import dev.thaw.lookup.cosmos.CosmosClassifier;
import dev.thaw.lookup.dynamodb.DynamoDbClassifier;
import dev.thaw.lookup.firestore.FirestoreClassifier;
import dev.thaw.lookup.jdbc.JdbcClassifier;
import dev.thaw.lookup.spanner.SpannerClassifier;
import io.grpc.Status;
import io.grpc.Status.Code;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.net.SocketException;
import java.nio.channels.ClosedChannelException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;

/** Each classifier on the exceptions of its vendor's own client, wrapped as futures wrap them. */
class ClassifiersTest {
  private static final Verdict HINTED = Verdict.retryAfter(Optional.of(Duration.ofMillis(1_250)));
  private static final Status BAD_CERTIFICATE =
      Status.UNAVAILABLE.withCause(new SSLHandshakeException("untrusted"));

  private final RetryClassifier spanner = new SpannerClassifier();
  private final RetryClassifier bigtable = new BigtableClassifier();
  private final RetryClassifier firestore = new FirestoreClassifier();
  private final RetryClassifier dynamo = new DynamoDbClassifier();
  private final RetryClassifier cosmos = new CosmosClassifier();
  private final RetryClassifier jdbc = new JdbcClassifier();

  @Test
  void noneRetriesAForeignFailureOrHangsOnARingOfCauses() {
    Exception ring = new IllegalStateException();
    ring.initCause(new IllegalArgumentException(ring));
    assertThat(ServiceLoader.load(RetryClassifier.class))
        .hasSize(6)
        .allMatch(classifier -> !classifier.classify(ring).retries());
  }

  @Test
  void spannerRetriesTheseCodesAndALostSession() {
    assertThat(retried(spanner, SpannerExceptionFactory::newSpannerException))
        .containsExactlyInAnyOrder(Code.UNAVAILABLE, Code.DEADLINE_EXCEEDED, Code.ABORTED);
    assertThat(
            judge(
                spanner,
                SpannerExceptionFactory.newSpannerException(SmallSpanner.sessionNotFound())))
        .isEqualTo(Verdict.retry());
  }

  @Test
  void spannerAgreesWithItsClientOnTheFinerPoints() {
    List<StatusRuntimeException> failures =
        List.of(
            BAD_CERTIFICATE.asRuntimeException(),
            Status.UNAVAILABLE.withDescription("Channel shutdown invoked").asRuntimeException(),
            Status.RESOURCE_EXHAUSTED.asRuntimeException(),
            Status.RESOURCE_EXHAUSTED.asRuntimeException(GrpcProxy.hint(1_250)),
            internal("HTTP/2 error code: INTERNAL_ERROR"),
            internal("Connection closed with unknown cause"),
            internal("Received unexpected EOS on DATA frame from server"),
            internal("stream terminated by RST_STREAM with error code: 2"),
            internal("Authentication backend internal server error. Please retry."),
            internal("an invariant was broken"));
    for (StatusRuntimeException failure : failures) {
      SpannerException theirs = SpannerExceptionFactory.newSpannerException(failure);
      assertThat(judge(spanner, theirs).retries())
          .as(failure.getMessage())
          .isEqualTo(theirs.isRetryable());
    }
    assertThat(judge(spanner, failures.get(3))).isEqualTo(HINTED);
  }

  @Test
  void bigtableRetriesTheseCodesResetsAndAnyHint() {
    assertThat(retried(bigtable, ClassifiersTest::gax))
        .containsExactlyInAnyOrder(Code.UNAVAILABLE, Code.DEADLINE_EXCEEDED, Code.ABORTED);
    assertThat(judge(bigtable, gax(internal("Received Rst Stream"))).retries()).isTrue();
    assertThat(judge(bigtable, gax(BAD_CERTIFICATE.asRuntimeException())).retries()).isFalse();
    RetryInfo.Builder hint = RetryInfo.newBuilder();
    hint.getRetryDelayBuilder().setSeconds(1).setNanos(250_000_000);
    com.google.rpc.Status.Builder detailed =
        com.google.rpc.Status.newBuilder()
            .setCode(Code.FAILED_PRECONDITION.value())
            .addDetails(Any.pack(hint.build()));
    assertThat(judge(bigtable, gax(StatusProto.toStatusRuntimeException(detailed.build()))))
        .isEqualTo(HINTED);
  }

  @Test
  void googlesRetryACallWhoseConnectionClosedUnderIt() {
    Status closed = Status.UNKNOWN.withCause(new ClosedChannelException());
    assertThat(List.of(spanner, bigtable, firestore))
        .allMatch(classifier -> judge(classifier, closed.asException()).retries());
  }

  @Test
  void firestoreRetriesTheseCodes() {
    assertThat(retried(firestore, status -> FirestoreException.forApiException(gax(status))))
        .containsExactlyInAnyOrder(
            Code.UNAVAILABLE,
            Code.INTERNAL,
            Code.DEADLINE_EXCEEDED,
            Code.RESOURCE_EXHAUSTED,
            Code.ABORTED);
  }

  @ParameterizedTest
  @CsvSource({
    "400, ProvisionedThroughputExceededException, true",
    "400, RequestLimitExceeded, true",
    "400, ThrottlingException, true",
    "500, InternalServerError, true",
    "502, BadGateway, true",
    "503, ServiceUnavailable, true",
    "504, GatewayTimeout, true",
    "400, ResourceNotFoundException, false",
    "400, AccessDeniedException, false",
    "400, ValidationException, false",
    "501, NotImplemented, false"
  })
  void dynamoDbJudgesAnAnswer(int status, String code, boolean retried) {
    SdkHttpResponse response =
        SdkHttpResponse.builder().statusCode(status).putHeader("x-amz-retry-after", "1250").build();
    AwsErrorDetails details =
        AwsErrorDetails.builder().errorCode(code).sdkHttpResponse(response).build();
    assertThat(
            judge(
                dynamo,
                DynamoDbException.builder().statusCode(status).awsErrorDetails(details).build()))
        .isEqualTo(retried ? HINTED : Verdict.fail());
  }

  @Test
  void dynamoDbRetriesALostAnswerButNotMissingCredentials() {
    assertThat(judge(dynamo, SdkClientException.create("I/O", new SocketException())).retries())
        .isTrue();
    assertThat(judge(dynamo, ApiCallAttemptTimeoutException.create(5)).retries()).isTrue();
    assertThat(
            judge(dynamo, SdkClientException.create("TLS", new SSLHandshakeException("x")))
                .retries())
        .isFalse();
    assertThat(judge(dynamo, SdkClientException.create("Unable to load credentials")).retries())
        .isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "408, 0, true",
    "410, 0, true",
    "429, 0, true",
    "449, 0, true",
    "503, 0, true",
    "404, 1002, true",
    "404, 0, false",
    "400, 0, false",
    "401, 0, false",
    "403, 0, false",
    "500, 0, false"
  })
  void cosmosJudgesAStatus(int status, String substatus, boolean retried) {
    Map<String, String> headers = Map.of("x-ms-substatus", substatus);
    assertThat(
            judge(
                cosmos,
                BridgeInternal.createCosmosException("item", status, new CosmosError(), headers)))
        .isEqualTo(Verdict.retryIf(retried));
  }

  @Test
  void cosmosPassesOnTheHint() {
    Map<String, String> headers = Map.of("x-ms-retry-after-ms", "1250");
    assertThat(judge(cosmos, new RequestRateTooLargeException(new CosmosError(), 1, "0", headers)))
        .isEqualTo(HINTED);
  }

  @ParameterizedTest
  @CsvSource({
    "40001, true", "40P01, true", "08001, true", "08006, true", "53300, true", "55P03, true",
    "57P01, true", "57P02, true", "57P03, true", "57P05, true", "08004, false", "08P01, false",
    "57014, false", "57P04, false", "28P01, false", "3D000, false", "42P01, false", "42501, false"
  })
  void postgresJudgesAState(String state, boolean retried) {
    SQLException failure =
        new PSQLException(new ServerErrorMessage("SERROR\0C" + state + "\0Mtext\0\0"));
    assertThat(judge(jdbc, failure).retries()).isEqualTo(retried);
  }

  @Test
  void sqliteRetriesOnlyLocks() {
    for (SQLiteErrorCode code : SQLiteErrorCode.values()) {
      assertThat(judge(jdbc, new SQLiteException("text", code)).retries())
          .as(code.name())
          .isEqualTo(code.name().matches("SQLITE_(BUSY|LOCKED).*"));
    }
  }

  private static Verdict judge(RetryClassifier classifier, Throwable failure) {
    return classifier.classify(new CompletionException(new ExecutionException(failure)));
  }

  private static List<Code> retried(
      RetryClassifier classifier, Function<StatusRuntimeException, Throwable> client) {
    return EnumSet.complementOf(EnumSet.of(Code.OK)).stream()
        .filter(
            code -> judge(classifier, client.apply(code.toStatus().asRuntimeException())).retries())
        .toList();
  }

  private static StatusRuntimeException internal(String text) {
    return Status.INTERNAL.withDescription(text).asRuntimeException();
  }

  private static ApiException gax(StatusRuntimeException failure) {
    return ApiExceptionFactory.createException(
        failure, GrpcStatusCode.of(failure.getStatus().getCode()), false);
  }
}

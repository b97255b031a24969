const typeByStatus: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  408: 'timeout_error',
  409: 'conflict_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  504: 'timeout_error',
  529: 'overloaded_error',
};

export interface ApiError {
  status: number;
  message: string;
  type?: string;
  errorCode?: string;
}

export function invalidRequest(message: string): ApiError {
  return { status: 400, message };
}

export function errorBody({ status, message, type, errorCode }: ApiError, requestId: string) {
  return {
    type: 'error',
    error: {
      type: type ?? typeByStatus[status] ?? 'api_error',
      message,
      details: errorCode === undefined ? undefined : { error_code: errorCode },
    },
    request_id: requestId,
  };
}
